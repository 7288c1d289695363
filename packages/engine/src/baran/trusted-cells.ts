import { type Column, withWrites } from '@emend/table';
import { emptyBits, setBit } from '../bit-set';
import type { ColumnLabel } from '../column-labels';
import { Tally } from '../profile/groups';

/** A column as the correctors may count it: with the labelled corrections, and without the other flagged cells. */
export interface TrustedCells extends Column {
  /** Counts trusted cells only. */
  readonly tally: Tally;
}

export function trustedCells(
  column: Column,
  flagged: Uint32Array,
  labels: readonly ColumnLabel[],
): TrustedCells {
  const writes = labels.flatMap(({ row, correction }) =>
    correction === undefined ? [] : [{ row, value: correction }],
  );
  const corrected = withWrites(column, writes);
  const untrusted = corrected.values.length;
  const codes = corrected.codes.slice();
  for (const row of flagged) codes[row] = untrusted;
  for (const { row } of writes) codes[row] = corrected.codes[row];
  const ignored = emptyBits(untrusted + 1);
  setBit(ignored, untrusted);
  return { values: corrected.values, codes, tally: new Tally(codes, untrusted + 1, ignored) };
}
