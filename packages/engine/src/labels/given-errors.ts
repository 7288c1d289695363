import type { Table } from '@emend/table';
import { sharedCopy } from '@emend/table/shared-memory';
import type { ColumnLabel } from './column-labels';

export interface Detection {
  /** The flagged rows, in order. */
  readonly rows: Uint32Array;
  /** For each of them, the classifier's probability that it is wrong. */
  readonly probabilities: Float32Array;
}

/** Stands in for detection in a column whose wrong rows are known. A label overrules the list. */
export function givenErrors(
  { rowCount }: Table,
  known: readonly number[],
  labels: readonly ColumnLabel[],
): Detection {
  const stray = known.find((row) => !Number.isInteger(row) || row < 0 || row >= rowCount);
  if (stray !== undefined)
    throw new RangeError(`A known error is in row ${stray}, but the table has ${rowCount} rows`);
  const rows = new Set(known);
  for (const { row, wrong } of labels) {
    if (wrong) rows.add(row);
    else rows.delete(row);
  }
  return { rows: sharedCopy([...rows]).sort(), probabilities: new Float32Array(rows.size).fill(1) };
}
