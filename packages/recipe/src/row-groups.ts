import { type Column, ColumnBuilder, rowsWith, type SortedRows, sortByGroup, valueAt } from '@emend/table';
import { blankTest, type Failed, sameRows } from './cells';
import type { Plan } from './plan';
import { type Sheet, titlesOf } from './sheet';
import { StepError } from './step-error';
import type { Output } from './step-kind';

/** For each row, a number that it shares with the chosen rows of the same key, or −1. Blanks alone are no key. */
export function groupsByKey(keys: readonly Column[], plan: Plan): Int32Array {
  const blankTests = keys.map(blankTest);
  return sameRows(keys, plan).of.map((group, row) =>
    blankTests.every((isBlank) => isBlank(row)) ? -1 : group,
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
export type Combiner = (values: readonly string[]) => string | Failed;

function combine(
  cells: Column,
  groups: SortedRows,
  combiner: Combiner,
  fail: (row: number, reason: string) => void,
) {
  const builder = new ColumnBuilder();
  for (let group = 0; group < groups.counts.length; group++) {
    if (groups.counts[group] === 1) {
      builder.add(valueAt(cells, groups.rows[groups.starts[group]]));
      continue;
    }
    const values = Array.from(rowsWith(groups, group), (row) => valueAt(cells, row));
    const result = combiner(values);
    if (typeof result !== 'string') fail(group, result.reason);
    builder.add(typeof result === 'string' ? result : (values.find((value) => value.trim() !== '') ?? ''));
  }
  return builder.build();
}

/** Every column, with each group of the plan as one row. A row that is alone stays as it is. */
export function combineRows(
  sheet: Sheet,
  { from, joins }: Plan,
  combinerFor: (title: string) => Combiner,
): Output {
  const groups = from && joins && sortByGroup({ of: joins, count: from.length });
  if (!groups || groups.counts.includes(0))
    throw new StepError('This plan was made for another step or table.');
  const failures: { row: number; reason: string; column: string }[] = [];
  const merged = titlesOf(sheet.columns).map((column, at) => {
    const { id, cells } = sheet.columns[at];
    const fail = (row: number, reason: string) => failures.push({ row, reason, column });
    return [id, combine(cells, groups, combinerFor(column), fail)] as const;
  });
  return { merged: new Map(merged), failures };
}
