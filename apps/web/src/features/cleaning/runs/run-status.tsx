import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { ProgressBar } from '@/ui/progress-bar';
import { useRunActions } from './use-run-actions';

function Trouble({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div role="status" className="flex min-w-0 items-center gap-2 text-warn">
      <TriangleAlert aria-hidden="true" className="size-3.5 shrink-0" />
      <span className="truncate max-sm:max-w-20" title={text}>
        {text}
      </span>
      {children}
    </div>
  );
}

/** What the workers are doing for this table, on every one of its screens. */
export function RunStatus({ isOffline }: { isOffline: boolean }) {
  const { run, hasWorker } = useTableState();
  const { start, cancel } = useRunActions();
  if (isOffline) return <Trouble text="The server cannot be reached" />;
  if (run.state === 'succeeded') return null;
  if (!run.isActive) {
    return (
      <Trouble text={run.state === 'failed' ? 'The last run failed' : 'The last run was cancelled'}>
        <Button small onClick={() => start()}>
          Run again
        </Button>
      </Trouble>
    );
  }
  if (!hasWorker) return <Trouble text="Waiting: no worker is running" />;
  return (
    <div className="flex min-w-0 items-center gap-2 text-muted">
      <span className="truncate max-sm:sr-only">{run.stage ?? 'Learning'}…</span>
      <ProgressBar label="Run" fraction={run.progress} className="w-8 shrink-0 2xl:w-14" />
      <Button
        look="quiet"
        small
        className="max-sm:hidden"
        aria-label="Cancel the run"
        title="Cancel the run"
        onClick={() => cancel(run.id)}
      >
        <X />
      </Button>
    </div>
  );
}
