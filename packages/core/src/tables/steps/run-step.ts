import { type Choice, changesRows, type Plan, planStep, StepError } from '@emend/recipe';
import { type Column, isBlank, rowsWith, sortByGroup, valueAt } from '@emend/table';
import { counted } from '@emend/text/words';
import { MAX_ROW_IDS } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { applyToBoth, cellsIn } from './apply-to-both';
import { carry, type Mark, stepMark } from './marks';
import type { BoundStep } from './recipe-steps';
import { arrange, byRowId, idsRead, isKind, movesCells, sheetFor, sourceIdsOf, withoutWhere } from './sheets';
import type { Cells, Track } from './track';

/** Above any item's number, as a value is shorter. */
const ITEMS_PER_ROW = 2 ** 20;

export interface RunningStep extends BoundStep {
  readonly id: number;
  /** Its version, once it has one. */
  readonly restsOn: readonly number[];
  /** The rows that it has made before, as `StepPlan` holds them. */
  readonly madeRows?: Uint32Array;
}

export const noRowsLeft = () => new Refusal('invalid', 'A table must keep at least one row.');

export function refuseStepError(error: unknown): never {
  throw error instanceof StepError ? new Refusal('invalid', error.message) : error;
}

/** A step's own rows and groups, by their places among `rows`. */
export function choiceOf({ rowIds, groups }: BoundStep, rows: Uint32Array, rowIdCount: number): Choice {
  if (!rowIds) return {};
  const groupOf = new Int32Array(rowIdCount).fill(-1);
  for (let place = 0; place < rowIds.length; place++) groupOf[rowIds[place]] = groups?.[place] ?? 0;
  const placed = new Int32Array(rows).map((row) => groupOf[row]);
  return { chosen: new Uint8Array(placed.map((group) => Number(group >= 0))), groups: groups && placed };
}

/** A row keeps its id through a step, and one that the step makes has the id that it had when last made. */
function moveRows(track: Track, { from, item }: Plan, madeBefore: Uint32Array = new Uint32Array()) {
  if (!from) return undefined;
  if (from.length === 0 && !track.isSample) throw noRowsLeft();
  const made = Array.from(madeBefore);
  const known = new Map<number, number>();
  for (let at = 0; at < made.length; at += 3)
    known.set(made[at] * ITEMS_PER_ROW + made[at + 1], made[at + 2]);
  const { rows } = track;
  track.rows = new Uint32Array(from.length).map((_, at) => {
    const [parent, place] = from[at] < 0 ? [0, 0] : [rows[from[at]], item?.[at] ?? 0];
    if (from[at] >= 0 && place === 0) return parent;
    const id = known.get(parent * ITEMS_PER_ROW + place);
    if (id === undefined) made.push(parent, place, track.rowIdCount);
    return id ?? track.rowIdCount++;
  });
  if (track.rowIdCount > MAX_ROW_IDS)
    throw new Refusal('tooLarge', `A table can have had at most ${counted(MAX_ROW_IDS, 'row')} in all.`);
  return made.length > 0 ? Uint32Array.from(made) : undefined;
}

/** One column's way through a step. */
interface Passage {
  readonly step: RunningStep;
  readonly plan: Plan;
  readonly rowsBefore: Uint32Array;
  readonly rowsAfter: Uint32Array;
  /** The column before, unless it is new, and those that its values come from. */
  readonly own?: Cells;
  readonly sources: readonly Cells[];
  readonly dropsSources: boolean;
  readonly base: Column;
  readonly current: Column;
}

/** For each row after the step in turn, the ids of those that its cell is made from. */
function sourceRowsOf({
  step,
  plan,
  rowsBefore,
  own,
  current,
  rowsAfter,
}: Passage): (at: number) => number[] {
  const { from, joins, chosen } = plan;
  if (from && joins && own) {
    const groups = sortByGroup({ of: joins, count: from.length });
    return (at) => {
      const rows = Array.from(rowsWith(groups, at), (place) => rowsBefore[place]);
      const givers = rows.filter((row) => valueAt(own.current, row) === valueAt(current, rowsAfter[at]));
      // The others may have had a part in the base.
      return givers.length > 0
        ? [...givers, ...rows.filter((row) => own.marks.get(row)?.kind === 'applied')]
        : rows;
    };
  }
  if (from) return (at) => (from[at] < 0 ? [] : [rowsBefore[from[at]]]);
  if (step.step.kind !== 'fillDown' || !own) return (at) => [rowsBefore[at]];
  // The value above may be in another row on each track, and either row's decision may be why they differ.
  const above = { base: -1, current: -1 };
  return (at) => {
    const row = rowsBefore[at];
    if (chosen?.[at] === 0) return [row];
    for (const side of ['base', 'current'] as const) if (!isBlank(valueAt(own[side], row))) above[side] = row;
    return [row, above.base, above.current].filter((source) => source >= 0);
  };
}

function carryMarks(passage: Passage): Map<number, Mark> {
  const { step, plan, own, sources, base, current, rowsBefore, rowsAfter } = passage;
  const marks = new Map(own?.marks);
  if (sources.every((source) => source.marks.size === 0)) return marks;
  const sourceRows = sourceRowsOf(passage);
  const isComputed = !own && isKind(step.step, 'formula', 'lookUp');
  const isMarked = new Uint8Array(base.codes.length);
  for (const source of sources) for (const row of source.marks.keys()) isMarked[row] = 1;
  for (let at = 0; at < rowsAfter.length; at++) {
    const [row, rows] = [rowsAfter[at], sourceRows(at)];
    if (!rows.some((from) => isMarked[from])) continue;
    const place = plan.from?.[at] ?? at;
    const was = own && rowsBefore[place] === row ? own : undefined;
    const value = valueAt(current, row);
    const keepsBase = was !== undefined && valueAt(was.base, row) === valueAt(base, row);
    if (keepsBase && valueAt(was.current, row) === value) continue;
    const given = sources.flatMap((source) => rows.map((from) => source.marks.get(from)));
    const needsWrite = keepsBase || value !== valueAt(base, row);
    const mark =
      carry(given, {
        needsWrite,
        isVouchable: !isComputed && plan.chosen?.[place] !== 0,
        replacesSources: passage.dropsSources || was !== undefined,
      }) ?? (needsWrite ? stepMark(step) : undefined);
    if (mark) marks.set(row, { ...mark, restsOn: [...mark.restsOn, ...step.restsOn] });
    else marks.delete(row);
  }
  return marks;
}

/** By place, the rows in which any of these columns is not as its base. Such a cell always has a mark. */
function decidedRows(columns: readonly Cells[], rows: Uint32Array, rowIdCount: number): Uint8Array {
  const isDecided = new Uint8Array(rowIdCount);
  for (const { base, current, marks } of columns)
    for (const row of marks.keys()) if (valueAt(base, row) !== valueAt(current, row)) isDecided[row] = 1;
  return new Uint8Array(rows.map((row) => isDecided[row]));
}

/** Plans a shape step on the current values, applies it to those and to the base, and carries decisions across. */
export async function runShapeStep(track: Track, step: RunningStep): Promise<void> {
  const [columns, rowsBefore] = [track.columns, track.rows];
  track.columns = arrange(step, columns);
  const read = new Map<number, Cells>();
  for (const id of idsRead(step, columns)) read.set(id, await track.cells(id));
  const sheetOf = (side: 'base' | 'current') =>
    sheetFor(step, columns, rowsBefore, (id) => read.get(id)?.[side]);
  const sheet = sheetOf('current');
  const plan = await planStep(step.step, sheet, choiceOf(step, rowsBefore, track.rowIdCount));
  track.ran.push({
    stepId: step.id,
    plan,
    madeRows: moveRows(track, plan, step.madeRows),
    lookedUp: step.lookedUp,
  });

  const sourceIds = movesCells(step.step)
    ? new Map(columns.map(({ id }) => [id, [id]]))
    : sourceIdsOf(withoutWhere(step));
  if (sourceIds.size === 0) return;
  const decided = decidedRows([...read.values()], rowsBefore, track.rowIdCount);
  const applied = await applyToBoth(step, plan, { base: sheetOf('base'), current: sheet }, decided);
  const rowsAfter = track.rows;
  for (const [id, ids] of sourceIds) {
    const rest = await track.lastBase(id);
    const [dense, denseNow] = [cellsIn(applied.base, id) as Column, applied.currentOf(id)];
    const base = byRowId(dense, rowsAfter, rest);
    const current = denseNow === dense ? base : byRowId(denseNow, rowsAfter, rest);
    const marks = carryMarks({
      step,
      plan,
      rowsBefore,
      rowsAfter,
      base,
      current,
      own: read.get(id),
      sources: ids.flatMap((source) => read.get(source) ?? []),
      dropsSources: !changesRows(step.step) && ids.some((source) => !track.has(source)),
    });
    for (const { row, columnId, reason } of applied.failures) {
      const mark = marks.get(rowsAfter[row]);
      // A changeset decides a cell once, and its value comes first.
      const isWritten = mark?.isNew && mark.kind === 'applied';
      if (columnId === id && !isWritten) marks.set(rowsAfter[row], stepMark(step, reason));
    }
    track.set(id, { base, current, marks });
    track.rebased.add(id);
  }
}
