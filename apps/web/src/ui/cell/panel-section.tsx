import type { ReactNode } from 'react';

export const PANEL_CLASS =
  'flex shrink-0 flex-col overflow-auto bg-panel max-lg:border-t lg:w-80 lg:border-l 2xl:w-96';

export function PanelSection({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="flex flex-col gap-2 border-b p-4 last:border-b-0">
      <div className="flex items-center justify-between text-xs">
        <h3 className="eyebrow">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
