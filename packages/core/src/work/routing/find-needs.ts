import { mayBeAsked } from '@emend/policy';
import { takeTurns } from '@emend/table/explore';
import type { SeenCell } from '../../ledger/cells';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { atVersion, type ColumnHead, type TableHead } from '../../platform/table/head';
import { hasPeople, programsIn } from '../jobs/definition';
import { rowsIn } from '../jobs/job-cells';
import type { CellSet } from './cell-map';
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

/** In row order. `among` are the only rows to look at, if not all. */
export function needsInColumn(
  setup: JobSetup,
  place: { job: LiveJob; table: TableHead; column: ColumnHead; snapshot: ColumnSnapshot },
  among?: readonly number[],
): Need[] {
  const { job, table, column, snapshot } = place;
  const watched = watchesEveryCell(job) && job.cells.get(column.id);
  const rows = Uint32Array.from(
    among ?? [
      ...(watched ? rowsIn(watched) : []),
      ...(job.picks.get(column.id)?.keys() ?? []),
      ...snapshot.decided.keys(),
    ],
  ).sort();
  const needs: Need[] = [];
  rows.forEach((row, index) => {
    if (row === rows[index - 1] || !snapshot.present[row]) return;
    const state = stateAt(snapshot, row);
    const need = needOf(setup, row, state);
    if (!need) return;
    // Spelt out, as spreading is slow and this runs for every cell of a job.
    const { step, since, returnTo, rank } = need;
    needs.push({ job, table, column, snapshot, row, state, step, since, returnTo, rank });
  });
  return needs;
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

/** The columns that the ledger speaks of. A job that waits for flags has no need to read the others. */
async function readDecidedColumnIds({ db }: Services, { tables }: DatasetState): Promise<number[]> {
  const decided = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM unnest(${tables.flatMap(({ columns }) => columns.map(({ id }) => id))}::int[]) id,
      LATERAL (SELECT FROM "Decision" WHERE "columnId" = id ORDER BY row LIMIT 1) first`;
  return decided.map(({ id }) => id);
}

/** All that the jobs still ask for, job by job, in some cells or in all. */
export async function findNeeds(
  services: Services,
  dataset: DatasetState,
  cells?: CellSet,
  jobs = dataset.jobs,
): Promise<Need[]> {
  const decidedIds = cells ? [] : await readDecidedColumnIds(services, dataset);
  const mayNeed = (job: LiveJob, id: number) =>
    cells ? cells.byColumn.has(id) : watchesEveryCell(job) || job.picks.has(id) || decidedIds.includes(id);
  const giveWay = takeTurns();
  let needs: Need[] = [];
  for (const job of jobs) {
    for (const table of dataset.tables) {
      for (const column of columnsOfJob(job, table).filter(({ id }) => mayNeed(job, id))) {
        const snapshot = await readColumn(services, table, column.id);
        const setup = setupOf(dataset, job, table, column);
        const found = needsInColumn(setup, { job, table, column, snapshot }, cells?.rowsIn(column.id));
        needs = needs.concat(await withoutMissed(services, setup, found));
        await giveWay();
      }
    }
  }
  return needs;
}
