'use client';

import { figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { TopBar } from '@/features/access/accounts/top-bar';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Page, Section } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { type Column, Table } from '@/ui/table';
import { FailureList } from './failure-list';
import { elapsed, kindTitle } from './words';
import { WorkerList } from './worker-list';

const POLL_MS = 2000;

const count = (amount: number, className?: string) => (
  <span className={clsx(amount === 0 ? 'text-muted' : ['font-medium', className])}>{figure(amount)}</span>
);

const COLUMNS: Column<Output<'getQueues'>['queues'][number]>[] = [
  { title: 'Kind of run', className: 'w-1/3', cell: ({ kind }) => kindTitle(kind) },
  { title: 'Waiting', figure: ({ active }) => count(active.queued) },
  { title: 'Oldest wait', figure: ({ oldestWaitSeconds: wait }) => (wait === null ? null : elapsed(wait)) },
  { title: 'Working', figure: ({ active }) => count(active.running) },
  { title: 'Done', figure: ({ recent }) => count(recent.succeeded) },
  { title: 'Failed', figure: ({ recent }) => count(recent.failed, 'text-bad') },
];

function QueuesPage() {
  const asked = useQuery({
    ...query('getQueues', {}),
    refetchInterval: ({ state }) => Boolean(state.data) && POLL_MS,
  });
  if (!asked.data) return <Pending of={asked} />;
  const { isQueueUp, queues, workers, failures } = asked.data;
  return (
    <Page title="Queues and workers" text="The background work of every dataset, as it happens." isOnlyRead>
      {asked.error && <Notice tone="bad">{asked.error.message} What you see is out of date.</Notice>}
      {!isQueueUp && (
        <Notice tone="bad">The queue cannot be reached. Nothing is lost: runs wait until it is back.</Notice>
      )}
      <Section title="Workers">
        <WorkerList workers={workers} />
      </Section>
      <Section title="Queues" text="Done and Failed count the last 24 hours.">
        <Table className="table-fixed" rows={queues} columns={COLUMNS} />
      </Section>
      <Section title="Latest failures">
        <FailureList failures={failures} />
      </Section>
    </Page>
  );
}

export function QueuesScreen() {
  return (
    <>
      <TopBar />
      <main className="flex min-h-0 flex-1">
        <QueuesPage />
      </main>
    </>
  );
}
