import { figure } from '@emend/text/words';
import type { Output } from '@/server/calls';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import { RunName } from './run-name';
import { elapsed } from './words';

export function WorkerList({ workers }: Pick<Output<'getQueues'>, 'workers'>) {
  if (workers.length === 0)
    return <Notice tone="bad">No worker is running. Runs wait until one starts.</Notice>;
  return (
    <Table
      rows={workers}
      columns={[
        { title: 'Host', className: 'w-1/5 max-w-0 font-medium', text: ({ host }) => host },
        {
          title: 'Working on',
          className: 'w-2/5 max-w-0',
          cell: ({ runs }) =>
            runs.length === 0 ? (
              <span className="text-muted">Nothing</span>
            ) : (
              runs.map((run) => (
                <div key={run.id} className="flex items-center justify-between gap-3">
                  <RunName run={run} />
                  <ProgressBar label="Progress" fraction={run.progress} className="w-20 shrink-0" />
                </div>
              ))
            ),
        },
        { title: 'Process', figure: ({ pid }) => String(pid) },
        { title: 'Threads', figure: ({ threads }) => threads },
        { title: 'Memory', figure: ({ memoryBytes }) => `${figure(Math.round(memoryBytes / 1024 ** 2))} MB` },
        {
          title: 'Last seen',
          className: 'w-28',
          figure: ({ silentSeconds }) => `${elapsed(silentSeconds)} ago`,
        },
      ]}
    />
  );
}
