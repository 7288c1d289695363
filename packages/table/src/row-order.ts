import type { Column } from './table';

/** The rows, of those given, in which some cell contains `text`, whatever its case. */
export function searchRows(columns: readonly Column[], rows: Uint32Array, text: string): Uint32Array {
  const needle = text.toLowerCase();
  const hits = columns.map(({ values }) => values.map((value) => value.toLowerCase().includes(needle)));
  return rows.filter((row) => columns.some(({ codes }, column) => hits[column][codes[row]]));
}

const DECIMAL = /^-?(\d+(\.\d*)?|\.\d+)$/;
const collator = new Intl.Collator('en', { numeric: true });

/** Numbers by size, then text as a person would file it. */
export function compareValues(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [DECIMAL.test(a), DECIMAL.test(b)];
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return (aIsNumber && Number(a) - Number(b)) || collator.compare(a, b) || Number(a > b) - Number(a < b);
}

/** Stable. Only the distinct values are compared; the rows are then placed by counting. */
export function sortRows({ values, codes }: Column, rows: Uint32Array, descending: boolean): Uint32Array {
  const next = new Uint32Array(values.length);
  for (const row of rows) next[codes[row]]++;
  const order = [...values.keys()].filter((code) => next[code] > 0);
  order.sort((a, b) => compareValues(values[a], values[b]) * (descending ? -1 : 1));
  let start = 0;
  for (const code of order) {
    const count = next[code];
    next[code] = start;
    start += count;
  }
  const sorted = new Uint32Array(rows.length);
  for (const row of rows) sorted[next[codes[row]]++] = row;
  return sorted;
}
