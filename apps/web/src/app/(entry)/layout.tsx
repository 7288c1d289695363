import { Logo } from '@/ui/logo';

export default function EntryLayout({ children }: LayoutProps<'/'>) {
  return (
    <main className="grid flex-1 place-items-center overflow-auto bg-panel p-4">
      <div className="w-full max-w-sm rounded-xl border bg-page p-6 sm:p-8 shadow-xs">
        <Logo />
        {children}
      </div>
    </main>
  );
}
