import type { ColumnFindings, LabelledRow } from '@emend/table';
import type { Cleaner, Planner, Progress, Watch } from './method';
import type { Scheduler } from './threads/scheduler';
import { Stages } from './threads/stages';

/** Of the progress bar. */
const PLAN_SHARE = 0.4;

/** The plan, its jobs and the gathering, on one scheduler. */
async function clean(
  planner: Planner,
  { threads }: Scheduler,
  labels: readonly LabelledRow[],
  { signal, onProgress }: Watch = {},
): Promise<ColumnFindings[]> {
  const { jobs, gather } = await planner.plan(labels, {
    signal,
    onProgress: ({ stage, fraction }) => onProgress?.({ stage, fraction: PLAN_SHARE * fraction }),
  });
  const total = jobs.reduce((sum, { weight }) => sum + 1 + weight, 0);
  let latest: Progress = { stage: 'Cleaning each column', fraction: PLAN_SHARE };
  const results = await new Stages(threads, { signal }).map(
    { name: latest.stage, until: 1, weigh: ({ weight }) => weight },
    jobs,
    (job) => {
      let done = 0;
      const follow = ({ stage, fraction }: Progress) => {
        const gain = ((1 - PLAN_SHARE) * (fraction - done) * (1 + job.weight)) / total;
        done = fraction;
        latest = { stage, fraction: Math.min(1, latest.fraction + gain) };
        onProgress?.(latest);
      };
      return planner.cleanColumn(job, { signal, onProgress: follow });
    },
  );
  onProgress?.({ ...latest, fraction: 1 });
  const amendments = gather(results.map(({ notes }) => notes));
  return results.map(({ findings }, column) => amendments[column]?.(findings) ?? findings);
}

export const cleanerOf = (planner: Planner, scheduler: Scheduler): Cleaner => ({
  nextRows: (...request) => planner.nextRows(...request),
  studies: (...request) => planner.studies(...request),
  study: (...request) => planner.study(...request),
  plan: (...request) => planner.plan(...request),
  cleanColumn: (...request) => planner.cleanColumn(...request),
  clean: (labels, watch) => clean(planner, scheduler, labels, watch),
});
