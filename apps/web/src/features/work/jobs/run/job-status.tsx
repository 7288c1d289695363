import { counted } from '@emend/text/words';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { StateBadge } from '@/features/work/jobs/state-badge';
import { Link } from '@/ui/link';
import { Notice, Spinner } from '@/ui/states';
import { Time } from '@/ui/time';
import type { Job } from './job';

const LINK_CLASS = 'font-medium text-accent underline';

/** A run's state, and whatever it is waiting for. */
export function JobStatus({ job, error }: { job: Job; error: Error | null }) {
  const { href, can } = useDataset();
  const { run, runs } = job;
  return (
    <div className="-mt-5 -mb-3 flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2 text-muted">
        <StateBadge state={run.state} />
        <span>
          {runs.length > 1 ? `Run ${run.number}, started` : 'Started'} by {run.starter},{' '}
          <Time at={run.startedAt} />
        </span>
        {job.isRouting && (
          <span className="ml-2 flex items-center gap-1.5">
            <Spinner />
            Giving out tasks…
          </span>
        )}
      </div>
      {error && <Notice tone="warn">{error.message} This page may be out of date.</Notice>}
      {run.number !== runs[0].number && (
        <Notice tone="info">
          This is an earlier run.{' '}
          <Link href={`${href}/jobs/${job.id}`} className={LINK_CLASS}>
            Show the latest
          </Link>
        </Notice>
      )}
      {run.endNote && <Notice tone="warn">{run.endNote}</Notice>}
      {run.state === 'paused' && (
        <Notice tone="info">Its tasks are out of the inboxes until it is resumed.</Notice>
      )}
      {job.otherHolders.map(({ id, name, cellCount }) => (
        <Notice key={id} tone="info">
          The job{' '}
          <Link href={`${href}/jobs/${id}`} className={LINK_CLASS}>
            {name}
          </Link>{' '}
          already has tasks for {counted(cellCount, 'cell')} of this run. Nobody is asked twice: the answers
          count for both.
        </Notice>
      ))}
      {job.labelling.map(({ tableId, tableName, rowCount }) => (
        <Notice key={tableId} tone="info">
          Programs that learn are waiting for curators to label {counted(rowCount, 'more row')} of {tableName}
          .{' '}
          {can.includes('label') && (
            <Link href={`/tables/${tableId}/label`} className={LINK_CLASS}>
              Label rows
            </Link>
          )}
        </Notice>
      ))}
    </div>
  );
}
