import { applyStep, type Failure, type Plan, type Sheet } from '@emend/recipe';
import { type Column, keepRows, markedRows, valueAt, withWrites } from '@emend/table';
import type { BoundStep } from './recipe-steps';
import { idGiver } from './sheets';

export const cellsIn = ({ columns }: Sheet, columnId: number) =>
  columns.find(({ id }) => id === columnId)?.cells;

interface Outputs {
  readonly base: Sheet;
  currentOf(columnId: number): Column;
  /** On the current values. */
  readonly failures: readonly Failure[];
}

/**
 * Applies one plan to the base and to the current values, which are the same but for the rows marked in `decided`. Most
 * steps work out each row by itself, and so run a second time on just those.
 */
export async function applyToBoth(
  bound: BoundStep,
  plan: Plan,
  sheets: { base: Sheet; current: Sheet },
  decided: Uint8Array,
): Promise<Outputs> {
  const apply = (sheet: Sheet, own = plan) =>
    applyStep(bound.step, own, sheet, { newColumnId: idGiver(bound) });
  const { sheet: base, failures } = await apply(sheets.base);
  const rows = markedRows(decided);
  const from = (sheet: Sheet) => (id: number) => cellsIn(sheet, id) as Column;
  if (rows.length === 0) return { base, failures, currentOf: from(base) };
  if (plan.from || bound.step.kind === 'fillDown') {
    const whole = await apply(sheets.current);
    return { base, failures: whole.failures, currentOf: from(whole.sheet) };
  }
  const rowCount = rows.length;
  const columns = sheets.current.columns.map((column) => ({
    ...column,
    cells: keepRows(column.cells, rows),
  }));
  const chosen = plan.chosen && Uint8Array.from(rows, (row) => plan.chosen?.[row] ?? 0);
  const part = await apply({ columns, rowCount }, { rowCount, chosen });
  return {
    base,
    failures: [
      ...failures.filter(({ row }) => !decided[row]),
      ...part.failures.map((failure) => ({ ...failure, row: rows[failure.row] })),
    ],
    currentOf(id) {
      const [cells, own] = [from(base)(id), from(part.sheet)(id)];
      const writes = Array.from(rows, (row, place) => ({ row, value: valueAt(own, place) }));
      return withWrites(
        cells,
        writes.filter(({ row, value }) => value !== valueAt(cells, row)),
      );
    },
  };
}
