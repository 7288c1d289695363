'use client';

import { figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { TopBar } from '@/features/access/accounts/top-bar';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Page, Section } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { FailureList } from './failure-list';
import { elapsed, kindTitle } from './words';
import { WorkerList } from './worker-list';

const POLL_MS = 2000;

type Queues = Output<'getQueues'>;

const Count = ({ of, className }: { of: number; className?: string }) => (
  <td className={clsx('text-right', of === 0 ? 'text-muted' : ['font-medium', className])}>{figure(of)}</td>
);

function QueueList({ queues }: Pick<Queues, 'queues'>) {
  return (
    <table className="list-table table-fixed">
      <thead>
        <tr>
          <th className="w-1/3">Kind of run</th>
          {['Waiting', 'Oldest wait', 'Working', 'Done', 'Failed'].map((title) => (
            <th key={title} className="text-right">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {queues.map(({ kind, active, recent, oldestWaitSeconds }) => (
          <tr key={kind}>
            <td>{kindTitle(kind)}</td>
            <Count of={active.queued} />
            <td className={clsx('text-right', oldestWaitSeconds === null && 'text-muted')}>
              {oldestWaitSeconds === null ? '–' : elapsed(oldestWaitSeconds)}
            </td>
            <Count of={active.running} />
            <Count of={recent.succeeded} />
            <Count of={recent.failed} className="text-bad" />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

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
        <QueueList queues={queues} />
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
