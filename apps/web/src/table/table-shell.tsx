'use client';

import { LABEL_GOAL } from '@emend/core/methods';
import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ReactNode, useMemo } from 'react';
import { CallError, query } from '@/client/call';
import { useKey } from '@/client/use-key';
import { LinkButton } from '@/controls/button';
import { figure } from '@/controls/figures';
import { Failure, Pending } from '@/controls/states';
import { TopBar } from '@/controls/top-bar';
import { RunStatus } from '@/runs/run-status';
import { DatasetMenu } from './dataset-menu';
import { DownloadMenu } from './download-menu';
import { TableContext, useTableState } from './table-context';
import { useWrite } from './use-write';

const POLL_MS = { working: 400, idle: 3000 };

function Tabs() {
  const { href, labelCount, rowCount, counts } = useTableState();
  const pathname = usePathname();
  const goal = Math.min(LABEL_GOAL, rowCount);
  const tabs = [
    { title: 'Table', href },
    {
      title: 'Label',
      href: `${href}/label`,
      badge: labelCount < goal ? `${labelCount}/${goal}` : figure(labelCount),
    },
    { title: 'Review', href: `${href}/review`, badge: counts.proposed > 0 && figure(counts.proposed) },
    { title: 'Runs', href: `${href}/runs` },
    { title: 'History', href: `${href}/history` },
  ];
  return (
    <nav aria-label="Dataset" className="mr-auto ml-3 flex gap-0.5">
      {tabs.map((tab) => (
        <Link
          key={tab.title}
          href={tab.href}
          // After a click, Enter should go to the screen that opens, not press this link again.
          onClick={(event) => event.detail > 0 && event.currentTarget.blur()}
          aria-current={pathname === tab.href ? 'page' : undefined}
          className="flex h-7 items-center gap-1.5 rounded-md px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
        >
          {tab.title}
          {tab.badge && <span className="font-normal text-muted text-xs tabular-nums">{tab.badge}</span>}
        </Link>
      ))}
    </nav>
  );
}

function TableBar({ isOffline }: { isOffline: boolean }) {
  const { name } = useTableState();
  const undo = useWrite('undoChangeset');
  useKey('mod+z', () => void undo.write({}));
  return (
    <TopBar title={name}>
      <Tabs />
      <RunStatus isOffline={isOffline} />
      <DownloadMenu />
      <DatasetMenu />
    </TopBar>
  );
}

/** The frame around a table's screens. It follows the table, so that they all show the same moment. */
export function TableShell({ tableId, children }: { tableId: string; children: ReactNode }) {
  const status = useQuery({
    ...query('getTable', { tableId }),
    refetchInterval: ({ state }) => (state.data?.run.isActive ? POLL_MS.working : POLL_MS.idle),
  });
  const { data, error } = status;
  const table = useMemo(
    () => data && { ...data, stamp: `${data.version}/${data.runId}`, href: `/tables/${data.id}` },
    [data],
  );
  const isGone = error instanceof CallError && ['notFound', 'invalid'].includes(error.code);
  if (!table || isGone) {
    return (
      <>
        <TopBar />
        {isGone ? (
          <Failure message={error.message}>
            <LinkButton href="/">Go to datasets</LinkButton>
          </Failure>
        ) : (
          <Pending of={status} />
        )}
      </>
    );
  }
  return (
    <TableContext value={table}>
      <TableBar isOffline={error !== null} />
      <main className="flex min-h-0 flex-1">{children}</main>
    </TableContext>
  );
}
