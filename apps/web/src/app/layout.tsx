import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata } from 'next';
import { Providers } from '@/client/providers';
import { DemoBar } from '@/demo/demo-bar';

export const metadata: Metadata = { title: { default: 'Emend', template: '%s · Emend' } };

export default function RootLayout({ children }: LayoutProps<'/'>) {
  return (
    <html lang="en">
      <body>
        <div className="isolate flex h-dvh flex-col">
          <Providers>
            <DemoBar />
            {children}
          </Providers>
        </div>
      </body>
    </html>
  );
}
