import { mayBeAsked } from '@emend/policy';
import type { SeenCell } from '../../ledger/cells';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { atVersion, type ColumnHead, type TableHead } from '../../platform/table/head';
import { hasPeople, programsIn } from '../jobs/definition';
import { rowsIn } from '../jobs/job-cells';
import type { JobSetup } from './job-setup';
import {
  columnsOfJob,
  inspectsPicks,
  type LiveJob,
  onlySamples,
  validatesAll,
  watchesEveryCell,
} from './live-jobs';
import { type CellNeed, needOf } from './need-of';
import { answeredUpTo } from './program-runs';
import { candidatesFor, type Member } from './roster';

/** A dataset's tables, jobs and people at one moment. */
export interface DatasetState {
  readonly datasetId: string;
  readonly tables: readonly TableHead[];
  readonly jobs: readonly LiveJob[];
  readonly cancelledJobIds: ReadonlySet<string>;
  readonly roster: readonly Member[];
}

export interface Need extends CellNeed, SeenCell {
  readonly job: LiveJob;
  readonly table: TableHead;
  readonly state: CellState;
}

export function setupOf(dataset: DatasetState, job: LiveJob, table: TableHead, column: ColumnHead): JobSetup {
  const cells = job.cells.get(column.id);
  const repairers = candidatesFor(dataset.roster, job.repairers, 'repair');
  const upTo = (work: 'detect' | 'repair', programs: string[]) =>
    Math.min(...programs.map((program) => answeredUpTo(job, table, program, work)));
  return {
    jobRunId: job.id,
    isStanding: job.isStanding,
    strategy: job.strategy,
    isProtected: column.isProtected,
    hasDetectors: job.detectors.length > 0,
    hasRepairers: job.repairers.length > 0,
    hasHumanRepairers: hasPeople(job.repairers),
    hasValidators: validatesAll(job),
    isDetecting: upTo('detect', programsIn(job.detectors)) < 0,
    repairedUpTo: upTo('repair', programsIn(job.repairers)),
    liveJobIds: new Set(dataset.jobs.map(({ id }) => id)),
    cancelledJobIds: dataset.cancelledJobIds,
    isInJob: (row) => !onlySamples(job) && cells?.[row] === 1,
    inspectsPicks: inspectsPicks(job),
    pickOf: (row) => job.picks.get(column.id)?.get(row),
    hasRepairerFor: (row) => repairers.some((person) => mayBeAsked(person, column.id, row)),
  };
}

/** In row order. */
export function needsInColumn(
  setup: JobSetup,
  place: { job: LiveJob; table: TableHead; column: ColumnHead; snapshot: ColumnSnapshot },
): Need[] {
  const { job, table, column, snapshot } = place;
  const watched = watchesEveryCell(job) ? rowsIn(job.cells.get(column.id)) : [];
  const picked = job.picks.get(column.id)?.keys() ?? [];
  const rows = [...new Set([...watched, ...picked, ...snapshot.decided.keys()])].sort((a, b) => a - b);
  return rows.flatMap((row) => {
    if (!snapshot.present[row]) return [];
    const state = stateAt(snapshot, row);
    const need = needOf(setup, row, state);
    if (!need) return [];
    // Spelt out, as spreading is slow and this runs for every cell of a job.
    const { step, since, returnTo, rank } = need;
    return { job, table, column, snapshot, row, state, step, since, returnTo, rank };
  });
}

/** A job that an undo has reopened leaves alone the cells that came to need work while it was finished. */
async function withoutMissed(services: Services, setup: JobSetup, needs: Need[]): Promise<Need[]> {
  if (needs.length === 0) return needs;
  const [{ job, table, column }] = needs;
  const finishedIn = job.finishedIn?.[table.id];
  if (finishedIn === undefined) return needs;
  const then = await readColumn(services, atVersion(table, finishedIn), column.id);
  return needs.filter(({ row, state }) => {
    if (!then.present[row]) return true;
    const was = stateAt(then, row);
    const last = was.history.at(-1);
    const isTakenBack = last && !state.history.some(({ version }) => version === last.version);
    return isTakenBack || !needOf(setup, row, was);
  });
}

/** All that these jobs still ask for, job by job. */
export async function findNeeds(
  services: Services,
  dataset: DatasetState,
  jobs = dataset.jobs,
): Promise<Need[]> {
  const needs: Need[][] = [];
  for (const job of jobs) {
    for (const table of dataset.tables) {
      for (const column of columnsOfJob(job, table)) {
        const snapshot = await readColumn(services, table, column.id);
        const setup = setupOf(dataset, job, table, column);
        needs.push(
          await withoutMissed(services, setup, needsInColumn(setup, { job, table, column, snapshot })),
        );
      }
    }
  }
  return needs.flat();
}
