import Link from 'next/link';
import type { ReactNode } from 'react';
import { AccountMenu } from '@/accounts/account-menu';
import { Logo } from './logo';

export function TopBar({ title, children }: { title?: string; children?: ReactNode }) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-3 border-b px-4">
      <Link href="/" className="rounded-md">
        <Logo />
      </Link>
      {title && (
        <>
          <span aria-hidden="true" className="text-base text-edge">
            /
          </span>
          <h1 className="max-w-56 truncate font-medium" title={title}>
            {title}
          </h1>
        </>
      )}
      <div className="flex h-full min-w-0 flex-1 items-center gap-2">{children}</div>
      <AccountMenu />
    </header>
  );
}
