import { RotateCw } from 'lucide-react';
import { toast } from 'sonner';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { actionColumn, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { RunName } from './run-name';

export function FailureList({ failures }: Pick<Output<'getQueues'>, 'failures'>) {
  const retry = useChange('retryRun', () => toast('Asked for again'));
  return (
    <Table<(typeof failures)[number]>
      rows={failures}
      rowKey={({ id }) => id}
      empty="No run has failed in the last 24 hours."
      columns={[
        {
          title: 'Failed',
          className: 'w-0 text-muted',
          cell: ({ endedAt }) => endedAt && <Time at={endedAt} />,
        },
        { title: 'Run', className: 'w-1/3 max-w-0', cell: (run) => <RunName run={run} /> },
        { title: 'Why', className: 'wrap-anywhere', cell: ({ error }) => error },
        actionColumn(
          ({ id, isRetryable }) =>
            isRetryable && (
              <Button small disabled={retry.isPending} onClick={() => retry.mutate({ runId: id })}>
                <RotateCw />
                Retry
              </Button>
            ),
        ),
      ]}
    />
  );
}
