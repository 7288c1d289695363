import { BUILT_IN_PROGRAMS, type ProgramWork } from '../../cleaning/factors/programs';
import { liveLabels } from '../../cleaning/labelling/read-labels';
import { isActive } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { PLACES, programsIn } from '../jobs/definition';
import type { DatasetState, Need } from './find-needs';
import { columnsOfJob, type LiveJob } from './live-jobs';
import { answeredUpTo, runsOf } from './program-runs';

/** A program that has yet to answer for a job. */
export interface DueProgram {
  readonly job: LiveJob;
  readonly table: TableHead;
  readonly program: string;
  readonly work: ProgramWork;
  /** It has not been asked, and can be. */
  readonly isReady: boolean;
  readonly awaitsLabels: boolean;
}

const learns = (program: string) => BUILT_IN_PROGRAMS.some(({ id, learns }) => learns && id === program);

/** How many more rows of the table must be labelled before the job's learning programs start. */
export async function labelsWanted(
  db: Transaction,
  job: Pick<LiveJob, 'detectors' | 'repairers' | 'labelRows'>,
  table: Pick<TableHead, 'id' | 'rowCount'>,
): Promise<number> {
  const named = programsIn([...job.detectors, ...job.repairers]);
  if (job.labelRows === 0 || !named.some(learns)) return 0;
  const labelled = await db.changeset.count({ where: { tableId: table.id, ...liveLabels() } });
  return Math.max(0, Math.min(job.labelRows, table.rowCount) - labelled);
}

export async function findDuePrograms(
  db: Transaction,
  dataset: DatasetState,
  needs: readonly Need[],
): Promise<DueProgram[]> {
  const due: DueProgram[] = [];
  const waiting = needs.filter(({ step }) => step === 'program');
  for (const job of dataset.jobs) {
    for (const table of dataset.tables.filter((table) => columnsOfJob(job, table).length > 0)) {
      const newestSuspect = waiting.reduce(
        (newest, need) => (need.job === job && need.table === table ? Math.max(newest, need.since) : newest),
        -1,
      );
      const lacksLabels = (await labelsWanted(db, job, table)) > 0;
      for (const [work, wanted] of [
        ['detect', 0],
        ['repair', newestSuspect],
      ] as const) {
        for (const program of programsIn(job[PLACES[work]])) {
          if (answeredUpTo(job, table, program, work) >= wanted) continue;
          const awaitsLabels = lacksLabels && learns(program);
          const isAsked = runsOf(job, table, program, work).some(isActive);
          due.push({
            job,
            table,
            program,
            work,
            awaitsLabels,
            isReady: job.state === 'running' && !awaitsLabels && !isAsked,
          });
        }
      }
    }
  }
  return due;
}
