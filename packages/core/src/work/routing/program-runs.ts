import type { ProgramWork } from '../../cleaning/factors/programs';
import type { Run } from '../../generated/client';
import { isActive } from '../../platform/runs/active';
import type { TableHead } from '../../platform/table/head';
import { liveLoads } from '../../platform/table/loads';
import type { LiveJob } from './live-jobs';

/** It has read the file in force, perhaps before a load that has been undone since. */
const hasRead = ({ state, version }: Run, { loads, load, loadedAt }: TableHead) =>
  (version ?? 0) >= loadedAt ||
  (state === 'succeeded' && liveLoads(loads, version ?? 0).at(-1)?.version === load.version);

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
export const answeredUpTo = (job: LiveJob, table: TableHead, program: string, work: ProgramWork): number =>
  runsOf(job, table, program, work).reduce(
    (newest, run) => (isActive(run) ? newest : Math.max(newest, run.version ?? 0)),
    -1,
  );
