'use client';

import { useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { followed } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Link } from '@/ui/link';
import { Page, Placeholder } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { ScheduleDialog } from './schedule-dialog';
import { Ticks } from './ticks';
import { describeTimes, type Plan, type Settings } from './words';

function DeleteDialog({ onClose }: { onClose: () => void }) {
  const { id: tableId } = useTableState();
  const remove = useChange('deleteSchedule', onClose);
  return (
    <ConfirmDialog
      title="Delete the schedule?"
      action="Delete"
      isDangerous
      onSubmit={() => remove.mutateAsync({ tableId })}
      onClose={onClose}
    >
      <p className="text-muted">Its list of runs goes too. The loads and releases that it made stay.</p>
    </ConfirmDialog>
  );
}

function describeRelease(publish: Settings['publish']): string {
  if (!publish) return 'None';
  const bar = [publish.needsNoTasks && 'no task is open', publish.needsNoBrokenRule && 'no rule is broken'];
  const when = bar.some(Boolean) ? `Once ${bar.filter(Boolean).join(' and ')}` : 'After each load';
  const to = publish.sendTo?.kind;
  return !to ? when : `${when}, then sent ${to === 'source' ? 'back to the source' : `to a new ${to}`}`;
}

function Summary({ schedule, jobs }: { schedule: NonNullable<Plan['schedule']>; jobs: Plan['jobs'] }) {
  const { settings, nextAt, stopReason, owner } = schedule;
  const facts = {
    Repeats: describeTimes(settings),
    Next: nextAt ? <Time at={nextAt} /> : stopReason ? 'Stopped' : 'Paused',
    'Held if': `Over ${settings.maxRemovedPercent}% of rows go, over ${settings.maxChangedPercent}% of cells change, or a column is missing`,
    Job: jobs.find(({ id }) => id === settings.jobId)?.name ?? 'None',
    Release: describeRelease(settings.publish),
    'Acts as': owner,
  };
  return (
    <div className="flex flex-col gap-3">
      {stopReason && (
        <Notice tone="bad">It has stopped. {stopReason} If you resume it, it acts as you.</Notice>
      )}
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2 rounded-lg border p-4">
        {Object.entries(facts).map(([name, fact]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{fact}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function ScheduleScreen() {
  const { id: tableId, href, dataset } = useTableState();
  const status = useQuery(followed('getSchedule', { tableId }));
  const run = useChange('runSchedule');
  const pause = useChange('pauseSchedule');
  const plan = status.data;
  if (!plan) return <Pending of={status} />;
  const { schedule, sourceId, jobs } = plan;
  const actions = (
    <>
      {schedule && <DialogButton dialog={(close) => <DeleteDialog onClose={close} />}>Delete…</DialogButton>}
      {sourceId && (
        <DialogButton
          look={schedule ? undefined : 'primary'}
          dialog={(close) => <ScheduleDialog plan={plan} onClose={close} />}
        >
          {schedule ? 'Change…' : 'Make a schedule'}
        </DialogButton>
      )}
      {schedule && (
        <>
          <Button
            disabled={pause.isPending}
            onClick={() => pause.mutate({ tableId, isPaused: schedule.nextAt !== null })}
          >
            {schedule.nextAt ? 'Pause' : 'Resume'}
          </Button>
          <Button
            look="primary"
            disabled={schedule.stopReason !== null || run.isPending}
            onClick={() => run.mutate({ tableId })}
          >
            Run now
          </Button>
        </>
      )}
    </>
  );
  const text = (
    <>
      Reads the table’s source at set times, and runs the recipe on what is new. See{' '}
      <Link
        href={`/datasets/${dataset.id}/dashboard/loads?table=${tableId}`}
        className="text-accent underline"
      >
        quality from load to load
      </Link>
      .
    </>
  );
  return (
    <Page title="Schedule" {...{ text, actions }}>
      {schedule && <Summary {...{ schedule, jobs }} />}
      {schedule && <Ticks />}
      {!schedule && sourceId && <Placeholder>This table has no schedule.</Placeholder>}
      {!schedule && !sourceId && (
        <Placeholder>
          A schedule needs a source. Give this table one under{' '}
          <Link href={`${href}/loads`} className="text-accent underline">
            Files
          </Link>
          .
        </Placeholder>
      )}
    </Page>
  );
}
