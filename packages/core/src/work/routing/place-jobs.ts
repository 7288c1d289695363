import type { Draft } from './draft-tasks';
import type { DatasetState } from './find-needs';
import type { LiveJob } from './live-jobs';
import { type Placed, placeTasks, type Spending } from './place-tasks';
import type { KeptTask } from './review-tasks';
import type { WorkForPeople } from './work-for-people';

/** What people and jobs have taken on. */
export interface Commitments {
  readonly loads: ReadonlyMap<string, number>;
  /** By run, for the jobs that have a budget. */
  readonly spending: ReadonlyMap<string, readonly Spending[]>;
}

/** The standing job has no budget, and must not spend what another job's budget refused. A paused job only places work that it has had. */
export const takesOver = ({ isStanding, state }: LiveJob) => !isStanding && state === 'running';

/** Each job places its own tasks, and those that an earlier job wants too but could not cover. */
export function placeJobs(
  { jobs, roster }: DatasetState,
  { waiting, draftsOf }: { waiting: readonly KeptTask[]; draftsOf: (job: LiveJob) => readonly Draft[] },
  work: readonly WorkForPeople[],
  commitments: Commitments,
): Placed[] {
  const isWantedBy = (job: LiveJob, { kind, column, rows }: Draft) =>
    work.some((part) => rows.every((row) => part.of(kind, column, row).some((need) => need.job === job)));
  const loads = new Map(commitments.loads);
  let assigned: Placed[] = [];
  // By their rows, which every placing of a draft shares.
  const uncovered = new Map<Draft['rows'], Placed>();
  for (const job of jobs) {
    const own: Draft[] = waiting.filter(({ jobRunId }) => jobRunId === job.id).map(({ draft }) => draft);
    const inherited = takesOver(job) ? [...uncovered.values()].filter((task) => isWantedBy(job, task)) : [];
    const team = { roster, loads, spent: commitments.spending.get(job.id) ?? [] };
    const placed = placeTasks(job, own.concat(draftsOf(job), inherited), team);
    assigned = assigned.concat(placed.filter(({ assigneeId }) => assigneeId));
    for (const task of placed) {
      const first = uncovered.get(task.rows);
      if (task.assigneeId) uncovered.delete(task.rows);
      else if (!first) uncovered.set(task.rows, task);
      else if (first.waitsFor && task.waitsFor === 'room')
        uncovered.set(task.rows, { ...first, waitsFor: 'room' });
    }
  }
  return assigned.concat([...uncovered.values()]);
}
