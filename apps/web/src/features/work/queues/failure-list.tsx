import { RotateCw } from 'lucide-react';
import { toast } from 'sonner';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Placeholder } from '@/ui/page';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { RunName } from './run-name';

export function FailureList({ failures }: Pick<Output<'getQueues'>, 'failures'>) {
  const retry = useChange('retryRun', () => toast('Asked for again'));
  if (failures.length === 0) return <Placeholder>No run has failed in the last 24 hours.</Placeholder>;
  return (
    <table className="list-table">
      <thead>
        <tr>
          <th>Failed</th>
          <th>Run</th>
          <th>Why</th>
          <th>
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {failures.map((run) => (
          <tr key={run.id}>
            <td className="w-0 text-muted">{run.endedAt && <Time at={run.endedAt} />}</td>
            <td className="w-1/3 max-w-0">
              <RunName run={run} />
            </td>
            <td className="wrap-anywhere">{run.error}</td>
            <td className="w-0">
              {run.isRetryable && (
                <Button small disabled={retry.isPending} onClick={() => retry.mutate({ runId: run.id })}>
                  <RotateCw />
                  Retry
                </Button>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
