import { tableFromRows } from '@emend/table';
import { ruleSchema, sourceOf } from '../index';

export const rule = (input) => ruleSchema.parse(input);

/** Columns are numbered from 0, and those of `reference` from 100. */
export function sourceFrom(header, rows, reference = [[]]) {
  const own = sourceOf(tableFromRows(header, rows));
  const [referenceHeader, ...referenceRows] = reference;
  const other = sourceOf(tableFromRows(referenceHeader, referenceRows));
  return { rowCount: rows.length, column: (id) => (id >= 100 ? other.column(id - 100) : own.column(id)) };
}

export const columnSource = (values) =>
  sourceFrom(
    ['Value'],
    values.map((value) => [value]),
  );

export const credited = (input, key = 'rule') => ({
  rule: rule(input),
  factors: [{ role: 'rule', key, name: key }],
});

/** Proposals as [column, row, after]. */
export const changesOf = (proposals) =>
  [...proposals].flatMap(([column, made]) => made.map(({ row, after }) => [column, row, after])).sort();

/** A reconstruction of the Branches table of the paper's scenarios. */
export const BRANCHES = [
  ['47901', 'Lafayette'],
  ['47906', 'West Lafayette'],
  ['47906', 'W Lafayette'],
  ['47904', 'Lafayette'],
  ['47904', 'Lafayete'],
  ['47906', 'West Lafayette'],
  ['47904', 'Lafayette'],
];
