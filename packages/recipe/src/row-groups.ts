import { type Column, isBlank, type SortedRows, sortByGroup, valueAt, withWrites } from '@emend/table';
import { blankTest, type Failed, gather, sameRows } from './cells';
import { misfit, type Plan } from './plan';
import { type Sheet, titlesOf } from './sheet';
import type { Output } from './step-kind';

/** For each row, a number that it shares with the chosen rows of the same key, or −1. Blanks alone are no key. */
export function groupsByKey(keys: readonly Column[], plan: Plan): Int32Array {
  const blankTests = keys.map(blankTest);
  return sameRows(keys, plan).of.map((group, row) =>
    blankTests.every((isBlankAt) => isBlankAt(row)) ? -1 : group,
  );
}

/** `firstOf` gives the first row of a row's group, which may be itself. The group takes that row's place. */
export function planGroups(rowCount: number, firstOf: (row: number) => number): Pick<Plan, 'from' | 'joins'> {
  const from = new Int32Array(rowCount);
  const joins = new Int32Array(rowCount);
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    const first = firstOf(row);
    if (first === row) from[count++] = row;
    joins[row] = first === row ? count - 1 : joins[first];
  }
  return { from: from.slice(0, count), joins };
}

/** One value from those of a group's rows. If that fails, the first that is filled stands. */
export interface Combiner {
  (values: readonly string[]): string | Failed;
  /** Whether a value that is repeated counts again. Otherwise rows that agree need not be read. */
  readonly addsUp?: boolean;
}

function combine(cells: Column, groups: SortedRows, from: Int32Array, combiner: Combiner) {
  const { rows, starts, counts } = groups;
  const writes = [];
  const failures = [];
  for (let row = 0; row < from.length; row++) {
    let isSettled = counts[row] === 1 || !combiner.addsUp;
    for (let at = starts[row]; isSettled && at < starts[row] + counts[row]; at++)
      isSettled = cells.codes[rows[at]] === cells.codes[from[row]];
    if (isSettled) continue;
    const values = [];
    for (let at = starts[row]; at < starts[row] + counts[row]; at++) values.push(valueAt(cells, rows[at]));
    const result = combiner(values);
    if (typeof result !== 'string') failures.push({ row, reason: result.reason });
    writes.push({
      row,
      value: typeof result === 'string' ? result : (values.find((value) => !isBlank(value)) ?? ''),
    });
  }
  return { cells: withWrites(gather(cells, from), writes), failures };
}

/** Every column, with each group of the plan as one row. A row that is alone stays as it is. */
export function combineRows(
  sheet: Sheet,
  { from, joins }: Plan,
  combinerFor: (title: string) => Combiner,
): Output {
  if (!from || !joins || from.some((first, row) => joins[first] !== row)) throw misfit();
  const groups = sortByGroup({ of: joins, count: from.length });
  const combined = titlesOf(sheet.columns).map((column, at) => {
    const { id, cells } = sheet.columns[at];
    return { id, column, ...combine(cells, groups, from, combinerFor(column)) };
  });
  return {
    merged: new Map(combined.map(({ id, cells }) => [id, cells])),
    failures: combined.flatMap(({ column, failures }) => failures.map((failure) => ({ ...failure, column }))),
  };
}
