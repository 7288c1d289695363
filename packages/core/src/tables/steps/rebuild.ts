import { applyStep, isShapeStep, planStep, type Step } from '@emend/recipe';
import { type CellWrite, type Column, valueAt, withWrites } from '@emend/table';
import { type Entry, replayCell } from '../../ledger/replay';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows, type Store, unpackRowIds } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { allColumns, atVersion, type TableHead } from '../../platform/table/head';
import { readUndoneVersions } from '../../platform/table/in-force';
import { dueMarks, restingOn } from './due-marks';
import { markOf, stepMark } from './marks';
import { nameStep, type StoredStep } from './recipe-steps';
import { choiceOf, type RunningStep, refuseStepError, runShapeStep } from './run-step';
import { idsRead, sheetFor } from './sheets';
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

/** Lays over a column what people had decided when a step was made, and tells which of its cells are as they were then. */
async function recall(
  store: Store,
  track: Track,
  then: TableHead,
  columnId: number,
  undone: ReadonlySet<number>,
) {
  const { base, current, marks } = await track.cells(columnId);
  if (!allColumns(then).some(({ id }) => id === columnId)) return () => false;
  const { imported, present, decided, departed } = await readColumn(store, then, columnId);
  const isSame = (row: number) => valueAt(imported, row) === valueAt(base, row);
  const isGone = (entry: Entry) => undone.has(entry.version) || restingOn(entry, undone);
  const writes: CellWrite[] = [];
  for (const [row, stood] of [...decided, ...departed]) {
    if (!isSame(row)) continue;
    const history = stood.history.filter((entry) => !isGone(entry));
    const state = history.length === stood.history.length ? stood : replayCell(valueAt(base, row), history);
    const mark = markOf(columnId, row, state);
    if (!mark && !state.rejected.includes(valueAt(current, row))) continue;
    if (mark) marks.set(row, mark);
    else marks.delete(row);
    if (state.value !== valueAt(current, row)) writes.push({ row, value: state.value });
  }
  track.set(columnId, { base, current: withWrites(current, writes), marks });
  return (row: number) => present[row] === 1 && isSame(row);
}

const isTidying = (step: Step) =>
  step.kind === 'style' || (step.kind === 'fix' && step.fix.kind === 'spaces');

/** It leaves alone the cells that were there when it was made, and any that a person has spoken of. */
export async function runRepairStep(
  track: Track,
  step: RunningStep,
  isOld: Map<number, (row: number) => boolean>,
) {
  const { rows } = track;
  const cells = new Map(
    await Promise.all([...isOld.keys()].map(async (id) => [id, await track.cells(id)] as const)),
  );
  const sheet = sheetFor(step, track.columns, rows, (id) => cells.get(id)?.current);
  const isOpen = (id: number, row: number) =>
    !isOld.get(id)?.(row) && !cells.get(id)?.marks.get(row)?.personId;
  const { chosen, ...plan } = await planStep(step.step, sheet, choiceOf(step, rows, track.rowIdCount));
  const ids = [...cells.keys()];
  const open = Uint8Array.from(rows, (row, at) =>
    Number(chosen?.[at] !== 0 && ids.some((id) => isOpen(id, row))),
  );
  if (!open.includes(1)) return;
  const applied = await applyStep(step.step, { ...plan, chosen: open }, sheet);
  for (const [place, { id, cells: after }] of applied.sheet.columns.entries()) {
    const own = cells.get(id);
    if (!own || after === sheet.columns[place].cells) continue;
    const writes: CellWrite[] = [];
    for (const [at, row] of rows.entries()) {
      if (!open[at] || !isOpen(id, row) || valueAt(after, at) === valueAt(own.current, row)) continue;
      writes.push({ row, value: valueAt(after, at) });
      const earlier = own.marks.get(row);
      const { stepIds = [], restsOn = [], factorSetIds = [] } = earlier?.kind === 'applied' ? earlier : {};
      const mark = stepMark({ id: step.id, restsOn: [...restsOn, ...step.restsOn] });
      const repair = isTidying(step.step) && earlier?.repair !== 'change' ? 'tidying' : 'change';
      own.marks.set(row, { ...mark, repair, factorSetIds, stepIds: [...stepIds, step.id] });
    }
    track.set(id, { ...own, current: withWrites(own.current, writes) });
  }
  for (const { row, columnId, reason } of applied.failures) {
    const marks = cells.get(columnId)?.marks;
    if (isOpen(columnId, rows[row]) && !marks?.has(rows[row]))
      marks?.set(rows[row], { ...stepMark(step, reason), repair: 'change' });
  }
}

/** A repair step goes on without a column that has gone, if it can. */
function fitted(table: TableHead, step: StoredStep, track: Track): StoredStep | undefined {
  const lacking = step.columns.filter(({ id }) => !track.has(id)).map(({ title }) => title);
  if (lacking.length === 0) return step;
  if (isShapeStep(step.step))
    throw new Refusal(
      'conflict',
      `That would leave ${nameStep(table, step)} without a column that it needs.`,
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
    const then = atVersion(table, Math.min(step.version - 1, table.version));
    const isOld = new Map<number, (row: number) => boolean>();
    for (const id of idsRead(step, track.columns))
      isOld.set(id, await recall(store, track, then, id, undone));
    const running = { ...step, restsOn: [step.version], madeRows: await readMadeRows(store, step.id) };
    const run = isShapeStep(step.step) ? runShapeStep(track, running) : runRepairStep(track, running, isOld);
    await run.catch(refuseStepError).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.code, `${error.message} So ${nameStep(table, step)} cannot run.`);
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
