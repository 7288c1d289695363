import { isBlank, type Table, textsOf } from '@emend/table';
import { bitsWhere } from '../bit-set';
import { sharedWords } from '../threads/shared-memory';

/** What every method wants to know of a column, in shared memory. */
export interface ColumnProfile {
  /** Rows for each code. A code may have none. */
  readonly counts: Uint32Array;
  /** A bit for each code whose value is empty or all white space. */
  readonly blanks: Uint32Array;
  /** All rows, sorted by code, and where each code's rows start. */
  readonly rows: Uint32Array;
  readonly starts: Uint32Array;
}

/** A counting sort: O(rows). */
export function groupByCode(codes: Uint32Array, codeCount: number): Omit<ColumnProfile, 'blanks'> {
  const counts = sharedWords(codeCount);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  const starts = sharedWords(codeCount);
  for (let code = 1; code < codeCount; code++) starts[code] = starts[code - 1] + counts[code - 1];
  const rows = sharedWords(codes.length);
  const next = starts.slice();
  for (let row = 0; row < codes.length; row++) rows[next[codes[row]]++] = row;
  return { counts, starts, rows };
}

export function profileColumn(table: Table, { column }: { column: number }): ColumnProfile {
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  return {
    ...groupByCode(codes, values.length),
    blanks: bitsWhere(values.length, (code) => isBlank(values.at(code))),
  };
}

export const rowsWith = ({ rows, starts, counts }: ColumnProfile, code: number): Uint32Array =>
  rows.subarray(starts[code], starts[code] + counts[code]);
