import { isShapeStep } from '@emend/recipe';
import type { Column } from '@emend/table';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows, type Store, unpackRowIds } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { allColumns, type TableHead } from '../../platform/table/head';
import { readUndoneVersions } from '../../platform/table/in-force';
import { dueMarks } from './due-marks';
import { recall } from './recall';
import { hidingRestricted, nameStep, type StoredStep } from './recipe-steps';
import { runRepairStep } from './run-repair-step';
import { refuseStepError, runShapeStep } from './run-step';
import { idsRead } from './sheets';
import { Track } from './track';

/** A file by row id, before any step. A column that is new with it has a negative id. */
export interface RawTable {
  readonly columns: readonly { readonly id: number; readonly header: string }[];
  read(columnId: number): Promise<Column>;
  readonly rows: Uint32Array;
  readonly rowIdCount: number;
}

export async function readRawTable(store: Store, filed: TableHead): Promise<RawTable> {
  return {
    columns: allColumns(filed),
    read: (id) => readImportedColumn(store, filed, id),
    rows: (await readPresentRows(store, filed)).inFileOrder,
    rowIdCount: filed.rowIdCount,
  };
}

/** A repair step goes on without a column that has gone, if it can. */
function fitted(table: TableHead, step: StoredStep, track: Track): StoredStep | undefined {
  const lacking = step.columns.filter(({ id }) => !track.has(id)).map(({ title }) => title);
  if (lacking.length === 0) return step;
  if (isShapeStep(step.step))
    throw new Refusal(
      'conflict',
      `That would leave ${nameStep(hidingRestricted(table), step)} without a column that it needs.`,
    );
  if (step.step.kind !== 'fix' || step.step.where) return undefined;
  const columns = step.step.columns.filter((title) => !lacking.includes(title));
  const bound = step.columns.filter(({ id }) => track.has(id));
  return columns.length > 0 ? { ...step, step: { ...step.step, columns }, columns: bound } : undefined;
}

async function readMadeRows({ db }: Store, stepId: number) {
  const where = { stepId, madeRows: { not: null } };
  const last = await db.stepPlan.findFirst({
    where,
    orderBy: { version: 'desc' },
    select: { madeRows: true },
  });
  return last?.madeRows ? unpackRowIds(last.madeRows) : undefined;
}

/** Runs steps on a file. `table` is as it was until now, and `at` is the version that says what has been undone. */
export async function runSteps(
  store: Store,
  table: TableHead,
  raw: RawTable,
  steps: readonly StoredStep[],
  at = table.version,
): Promise<Track> {
  const columns = raw.columns.map(({ id, header }) => ({ id, header, baseAt: null, heirOf: [] }));
  const start = { script: [], rowsAt: null };
  const track = new Track(columns, raw.rows, raw.rowIdCount, start, {
    async read(columnId) {
      const base = await raw.read(columnId);
      return { base, current: base, marks: new Map() };
    },
    readLast: (columnId) => readImportedColumn(store, table, columnId),
  });
  const undone = steps.length > 0 ? await readUndoneVersions(store.db, table.id, at) : new Set<number>();
  for (const stored of steps) {
    const step = fitted(table, stored, track);
    if (!step) continue;
    const isOld = new Map<number, (row: number) => boolean>();
    for (const columnId of idsRead(step, track.columns))
      isOld.set(columnId, await recall(store, table, track, { step, columnId, undone }));
    const running = { ...step, restsOn: [step.version], madeRows: await readMadeRows(store, step.id) };
    const run = isShapeStep(step.step)
      ? runShapeStep(track, running)
      : runRepairStep(track, running, isOld, (ids) =>
          store.db.decision.count({ where: { columnId: { in: ids } } }),
        );
    await run.catch(refuseStepError).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(
        error.code,
        `${error.message} So ${nameStep(hidingRestricted(table), step)} cannot run.`,
      );
    });
  }
  return track;
}

/** What steps make of a file that is to be loaded, and what they would add to the ledger. It writes nothing. */
export async function rebuild(store: Store, table: TableHead, raw: RawTable, steps: readonly StoredStep[]) {
  const track = await runSteps(store, table, raw, steps);
  return { track, due: await dueMarks(store, table, track, table.version) };
}

export type Rebuilt = Awaited<ReturnType<typeof rebuild>>;
