import { isShapeStep } from '@emend/recipe';
import { type CellWrite, sameCells, valueAt, withWrites } from '@emend/table';
import { type CellState, type Entry, replayCell } from '../../ledger/replay';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Store } from '../../ledger/snapshot/present-rows';
import { allColumns, atVersion, type TableHead } from '../../platform/table/head';
import { restingOn } from './due-marks';
import { markOf } from './marks';
import type { StoredStep } from './recipe-steps';
import type { Track } from './track';

/** The first and last version of a time in which a shape step was undone or switched off. */
interface Absence {
  readonly from: number;
  to: number;
}

export function absencesOf({ layouts, version }: TableHead, step: StoredStep): Absence[] {
  const absences: Absence[] = [];
  let open: Absence | undefined;
  for (const layout of layouts.filter((one) => step.version < one.version && one.version <= version)) {
    if (layout.script.some(({ stepId }) => stepId === step.id)) {
      if (open) open.to = layout.version - 1;
      open = undefined;
    } else if (!open) {
      open = { from: layout.version, to: version };
      absences.push(open);
    }
  }
  return absences;
}

/** The rows of a column in which something else stood said at the end of that time than at its start. */
export async function rowsDecidedIn(store: Store, table: TableHead, columnId: number, { from, to }: Absence) {
  const [first, last] = [
    await readColumn(store, atVersion(table, from), columnId),
    await readColumn(store, atVersion(table, to), columnId),
  ];
  const saidIn = (row: number, state?: CellState) => `${state && markOf(columnId, row, state)?.restsOn}`;
  const rows = last.decided
    .keys()
    .filter((row) => saidIn(row, last.decided.get(row)) !== saidIn(row, first.decided.get(row)));
  return new Set(rows);
}

interface Recollection {
  readonly past: TableHead;
  readonly undone: ReadonlySet<number>;
  /** All of them, if left out. */
  readonly rows?: ReadonlySet<number>;
  readonly isLate?: boolean;
}

/** Lays over a column what people had decided at a version, and tells which of its cells are as they were then. */
async function recallAt(
  store: Store,
  track: Track,
  columnId: number,
  { past, undone, rows, isLate }: Recollection,
): Promise<(row: number) => boolean> {
  const { base, current, marks } = await track.cells(columnId);
  if (!allColumns(past).some(({ id }) => id === columnId)) return () => false;
  const snapshot = await readColumn(store, past, columnId);
  const { imported, present, decided, departed } = snapshot;
  const areSame = sameCells(imported, base);
  const isSame = (row: number) => areSame(row, row);
  const isGone = (entry: Entry) => undone.has(entry.version) || restingOn(entry, undone);
  const writes: CellWrite[] = [];
  for (const row of [...decided.keys(), ...departed.keys()]) {
    if (!isSame(row) || rows?.has(row) === false) continue;
    const stood = stateAt(snapshot, row);
    const history = stood.history.filter((entry) => !isGone(entry));
    const state = history.length === stood.history.length ? stood : replayCell(valueAt(base, row), history);
    const mark = markOf(columnId, row, state);
    if (!mark && !state.rejected.includes(valueAt(current, row))) continue;
    if (mark) marks.set(row, isLate ? { ...mark, isLate } : mark);
    else marks.delete(row);
    if (state.value !== valueAt(current, row)) writes.push({ row, value: state.value });
  }
  track.set(columnId, { base, current: withWrites(current, writes), marks });
  return (row) => present[row] === 1 && isSame(row);
}

/** The version before each step that ran ahead of this one when it was made, and no longer does. */
function beforeMissing({ layouts, layout }: TableHead, { ran }: Track): number[] {
  const missing = (layout?.script ?? []).filter(({ stepId }) => !ran.some((own) => own.stepId === stepId));
  return missing.flatMap(({ stepId }) => {
    const first = layouts.find(({ script }) => script.some((own) => own.stepId === stepId));
    return first ? first.version - 1 : [];
  });
}

/** Lays over a column all the decisions that a step is to run on, and tells which cells were there when it was made. */
export async function recall(
  store: Store,
  table: TableHead,
  track: Track,
  { step, columnId, undone }: { step: StoredStep; columnId: number; undone: ReadonlySet<number> },
) {
  const at = (version: number, more: Partial<Recollection> = {}) =>
    recallAt(store, track, columnId, { past: atVersion(table, version), undone, ...more });
  const madeOn = Math.min(step.version - 1, table.version);
  // It now meets the values from before such a step, and so needs what was decided on those.
  for (const version of beforeMissing(atVersion(table, madeOn), track)) await at(version);
  const isOld = await at(madeOn);
  for (const absence of isShapeStep(step.step) ? absencesOf(table, step) : []) {
    const rows = await rowsDecidedIn(store, table, columnId, absence);
    await at(absence.to, { rows, isLate: absence.to === table.version });
  }
  return isOld;
}
