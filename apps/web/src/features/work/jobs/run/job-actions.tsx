import { Copy, Pause, Play, RotateCw } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button, LinkButton } from '@/ui/button';
import { DialogButton } from '@/ui/dialog-button';
import { ConfirmDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';
import type { Job } from './job';

function CancelButton({ job }: { job: Job }) {
  const cancel = useChange('setJobState');
  return (
    <DialogButton
      dialog={(close) => (
        <ConfirmDialog
          title={`Cancel “${job.name}”?`}
          action="Cancel job"
          leave="Keep it"
          isDangerous
          onSubmit={() => cancel.mutateAsync({ jobId: job.id, state: 'cancelled' })}
          onClose={close}
        >
          <p>
            Its programs stop and its open tasks are dropped. What has been done stays, and you can run it
            again.
          </p>
        </ConfirmDialog>
      )}
    >
      Cancel job…
    </DialogButton>
  );
}

/** These act on the job's latest run. */
export function JobActions({ job }: { job: Job }) {
  const { href } = useDataset();
  const { id: jobId, isStanding } = job;
  const { state, endedAt } = job.run;
  const setState = useChange('setJobState');
  const rerun = useChange('rerunJob');
  const isPaused = state === 'paused';
  return (
    <>
      {!isStanding && (
        <LinkButton href={`${href}/jobs/new?copy=${jobId}`}>
          <Copy />
          Copy
        </LinkButton>
      )}
      {endedAt === null ? (
        <>
          <Button
            look={isPaused ? 'primary' : 'plain'}
            disabled={setState.isPending}
            onClick={() => setState.mutate({ jobId, state: isPaused ? 'running' : 'paused' })}
          >
            {isPaused ? <Play /> : <Pause />}
            {isPaused ? 'Resume' : 'Pause'}
          </Button>
          {!isStanding && <CancelButton job={job} />}
        </>
      ) : (
        <Button look="primary" disabled={rerun.isPending} onClick={() => rerun.mutate({ jobId })}>
          <RotateCw />
          Run again
        </Button>
      )}
    </>
  );
}
