import type { ProgramWork } from '../../cleaning/factors/programs';
import type { Run } from '../../generated/client';
import { isActive } from '../../platform/runs/active';
import type { TableHead } from '../../platform/table/head';
import { type Layout, layoutAt } from '../../platform/table/layouts';
import { liveLoads } from '../../platform/table/loads';
import type { LiveJob } from './live-jobs';

const stepsOf = (layout?: Layout) => `${layout?.script.map(({ stepId }) => stepId) ?? []}`;

/** Also in the same shape. */
const isSameFile = ({ loads, load, layouts, layout }: TableHead, version: number) =>
  liveLoads(loads, version).at(-1)?.version === load.version &&
  stepsOf(layoutAt(layouts, version)) === stepsOf(layout);

/** It has read the file in force, perhaps before a load that has been undone since. */
const hasRead = ({ state, version }: Run, table: TableHead) =>
  (version ?? 0) >= table.loadedAt || (state === 'succeeded' && isSameFile(table, version ?? 0));

/** Those that read another file do not count. */
export const runsOf = (job: LiveJob, table: TableHead, program: string, work: ProgramWork): Run[] =>
  job.programRuns.filter(
    (run) =>
      run.tableId === table.id &&
      run.program === program &&
      run.work === work &&
      (isActive(run) || hasRead(run, table)),
  );

/** The newest version that a program has answered for, or -1. One that failed is not waited for. */
export function answeredUpTo(job: LiveJob, table: TableHead, program: string, work: ProgramWork): number {
  const finishedIn = job.finishedIn?.[table.id];
  // A reopened job does not search a file that came while it was finished.
  const isExcused = work === 'detect' && finishedIn !== undefined && isSameFile(table, finishedIn);
  return runsOf(job, table, program, work).reduce(
    (newest, run) => (isActive(run) ? newest : Math.max(newest, run.version ?? 0)),
    isExcused ? 0 : -1,
  );
}
