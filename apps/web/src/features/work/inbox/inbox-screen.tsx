'use client';

import { useQuery } from '@tanstack/react-query';
import { ChevronRight, CircleCheck, Flag, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import { DatasetList } from '@/features/tables/datasets/dataset-list';
import { ReportList } from '@/features/work/reports/report-list';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { Link } from '@/ui/link';
import { Notice, Pending } from '@/ui/states';
import { groupsOf, type Line } from './inbox-lines';

const POLL_MS = 3000;

function Group({
  title,
  Icon,
  action,
  children,
}: {
  title: string;
  Icon: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex min-h-7 items-center gap-2">
        <Icon aria-hidden="true" className="size-4 text-muted" strokeWidth={1.75} />
        <h2 className="mr-auto font-semibold text-base">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

function Lines({ lines }: { lines: readonly Line[] }) {
  return (
    <ul className="rounded-lg border">
      {lines.map(({ href, title, source, reason, amount }) => (
        <li
          key={href + source}
          className="relative flex items-center gap-x-4 gap-y-1 border-b max-md:flex-wrap px-4 py-2.5 last:border-b-0 hover:bg-panel"
        >
          <div className="min-w-0 max-md:flex-1 md:w-64 md:shrink-0">
            <Link href={href} className="block truncate font-medium after:absolute after:inset-0">
              {title}
            </Link>
            <p className="truncate text-muted text-xs">{source}</p>
          </div>
          <p className="wrap-anywhere min-w-0 flex-1 text-muted max-md:order-last max-md:basis-full">
            {reason}
          </p>
          <span className="whitespace-nowrap font-medium tabular-nums">{amount}</span>
          <ChevronRight aria-hidden="true" className="size-3.5 shrink-0 text-muted" />
        </li>
      ))}
    </ul>
  );
}

function Inbox() {
  const inbox = useQuery({ ...query('getInbox', {}), refetchInterval: POLL_MS });
  const reports = useQuery({ ...query('listReports', {}), refetchInterval: POLL_MS }).data ?? [];
  const datasets = useQuery({
    ...query('listDatasets', {}),
    // Someone who has just joined waits here for their first role.
    refetchInterval: ({ state }) => state.data?.length === 0 && POLL_MS,
  });
  if (!inbox.data || datasets.isPending) return <Pending of={inbox} />;
  const groups = groupsOf(inbox.data);
  const first = groups.find(({ start }) => start);
  // The list keeps its place when the first dataset comes, or it would forget the import that it is following.
  return (
    <>
      {datasets.data?.length !== 0 && (
        <div className="flex flex-col gap-6">
          <h1 className="font-semibold text-xl">Inbox</h1>
          {inbox.isError && <Notice tone="warn">{inbox.error.message} This may be out of date.</Notice>}
          {groups.length === 0 && (
            <p className="-mt-4 flex items-center gap-2 text-muted">
              <CircleCheck aria-hidden="true" className="size-4 text-good" />
              No tasks for you. They appear here as they come.
            </p>
          )}
          {groups.map((group) => {
            const { start, lines } = group;
            const action = start && (
              <LinkButton
                small
                href={start.href}
                {...(group === first && { look: 'primary', hotkey: 'enter' })}
              >
                {start.action}
              </LinkButton>
            );
            return (
              <Group key={group.title} {...group} action={action}>
                <Lines lines={lines} />
              </Group>
            );
          })}
          {reports.length > 0 && (
            <Group title="Your reports" Icon={Flag}>
              <ReportList reports={reports} />
            </Group>
          )}
        </div>
      )}
      <DatasetList />
    </>
  );
}

export function InboxScreen() {
  return (
    <>
      <TopBar />
      <main className="flex-1 overflow-auto">
        <div className="page-column flex min-h-full flex-col gap-10">
          <Inbox />
        </div>
      </main>
    </>
  );
}
