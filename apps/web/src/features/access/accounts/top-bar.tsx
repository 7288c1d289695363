'use client';

import clsx from 'clsx';
import { Activity, Cable, ChevronRight, Database, Inbox, Users } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { AccountMenu } from '@/features/access/accounts/account-menu';
import { useActor } from '@/features/access/accounts/actor';
import { buttonClass } from '@/ui/button';
import { Link } from '@/ui/link';
import { Logo } from '@/ui/logo';
import { LinkTabs, TAB_CLASS } from '@/ui/tabs';

const PLACES = [
  { title: 'Inbox', href: '/', Icon: Inbox },
  { title: 'Datasets', href: '/datasets', Icon: Database },
  { title: 'People', href: '/people', Icon: Users, isForAdmins: true },
  // Seldom needed, and a table's bar has no room to spare.
  { title: 'Connections', href: '/connections', Icon: Cable, isForAdmins: true, needsRoom: true },
  { title: 'Queues', href: '/queues', Icon: Activity, isForAdmins: true, needsRoom: true },
];

function Places({ isCompact }: { isCompact: boolean }) {
  const { isAdmin } = useActor();
  const pathname = usePathname();
  return (
    <nav
      aria-label="Main"
      className={clsx('flex shrink-0', isCompact ? 'border-r pr-1 sm:pr-2' : 'sm:ml-3 sm:gap-0.5')}
    >
      {PLACES.filter(
        ({ isForAdmins, needsRoom }) => (isAdmin || !isForAdmins) && !(isCompact && needsRoom),
      ).map(({ title, href, Icon, isForAdmins, needsRoom }) => (
        <Link
          key={href}
          href={href}
          title={isCompact ? title : undefined}
          aria-label={title}
          aria-current={pathname === href ? 'page' : undefined}
          className={clsx(
            TAB_CLASS,
            isCompact && 'justify-center px-1.5! touch:w-11',
            isCompact && isForAdmins && 'max-sm:hidden',
          )}
        >
          <Icon
            aria-hidden="true"
            className={clsx('size-4', !isCompact && !needsRoom && 'max-sm:hidden')}
            strokeWidth={1.75}
          />
          {!isCompact && <span className={clsx(needsRoom && 'max-md:hidden')}>{title}</span>}
        </Link>
      ))}
    </nav>
  );
}

interface Crumbs {
  title?: string;
  /** The dataset that the title lies in. */
  dataset?: { id: string; name: string };
}

function Breadcrumb({ title, dataset }: Crumbs) {
  const toDataset = dataset && (
    <Link
      href={`/datasets/${dataset.id}`}
      title={dataset.name}
      className="max-w-44 truncate hover:text-accent"
    >
      {dataset.name}
    </Link>
  );
  // A dataset takes the name of its first table, and the name need not stand twice.
  const isNamesake = dataset?.name === title;
  return (
    <div className="grid min-w-16 auto-cols-[minmax(0,max-content)] grid-flow-col items-center gap-1 text-muted max-xl:flex-1 max-sm:pl-1">
      {dataset && !isNamesake && (
        <div className="contents max-sm:hidden">
          {toDataset}
          <ChevronRight aria-hidden="true" className="size-3.5 shrink-0" />
        </div>
      )}
      <h1 className="max-w-56 truncate font-medium text-ink" title={title}>
        {isNamesake ? toDataset : title}
      </h1>
    </div>
  );
}

/** The keyboard's first stop, which stays above the window until then. */
function SkipToContent() {
  function skip() {
    const main = document.querySelector('main');
    main?.setAttribute('tabindex', '-1');
    main?.addEventListener('blur', () => main.removeAttribute('tabindex'), { once: true });
    main?.focus();
  }
  const className = 'fixed -top-12 left-2 z-30 focus:top-2';
  return (
    <button type="button" className={buttonClass({ look: 'primary', className })} onClick={skip}>
      Skip to the content
    </button>
  );
}

/** With a title, the logo and the app's places shrink to icons, which leaves room for that screen's own tabs. */
export function TopBar({
  title,
  dataset,
  tabs,
  children,
}: Crumbs & { tabs?: ComponentProps<typeof LinkTabs>['tabs']; children?: ReactNode }) {
  return (
    <header className="flex min-h-12 shrink-0 items-center gap-x-1 border-b px-2 max-xl:flex-wrap sm:gap-x-3 sm:px-4">
      <SkipToContent />
      <Link
        href="/"
        className={clsx(
          'shrink-0 overflow-hidden rounded-md *:w-max',
          title ? '-mr-1 w-6 max-sm:hidden' : 'max-sm:mx-2 max-sm:w-6',
        )}
      >
        <Logo />
      </Link>
      <Places isCompact={Boolean(title)} />
      {title && <Breadcrumb title={title} dataset={dataset} />}
      {tabs && (
        <LinkTabs
          label="Dataset"
          tabs={tabs}
          className="max-xl:order-last max-xl:mb-0 max-xl:basis-full xl:shrink-0"
        />
      )}
      <div className="flex h-12 shrink-0 items-center justify-end gap-1 ml-auto sm:gap-2 xl:grow">
        {children}
      </div>
      <AccountMenu />
    </header>
  );
}
