import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata, Viewport } from 'next';
import { DemoBar } from '@/features/access/demo/demo-bar';
import { Providers } from '@/ui/providers';

export const metadata: Metadata = { title: { default: 'Emend', template: '%s · Emend' } };

/** A phone's keyboard then pushes a screen's buttons up, and does not cover them. */
export const viewport: Viewport = { interactiveWidget: 'resizes-content' };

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
