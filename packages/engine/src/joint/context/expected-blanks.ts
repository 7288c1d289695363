import type { Table } from '@emend/table';
import { rowsWith } from '@emend/table';
import { bitsWhere, forEachBit } from '@emend/table/bit-set';
import type { ValueProfile } from '../values/value-profile';

/** Another column that says when this one does not apply, as "heated: no" does for the number of heated rooms. */
export interface BlankReason {
  readonly column: number;
  /** A bit for each of its codes whose rows are nearly all null here. */
  readonly codes: Uint32Array;
}

const MIN_ROWS = 4;
const MIN_NULL_SHARE = 0.9;
/** Of the column's nulls, for the other column to be what explains them. */
const MIN_EXPLAINED = 0.5;
const MAX_VALUES = 1000;

/** The column that accounts for most of this one's nulls, if any does. Linear in the nulls and the columns. */
export function findBlankReason(
  table: Table,
  column: number,
  profiles: readonly ValueProfile[],
): BlankReason | undefined {
  const own = profiles[column];
  let best: BlankReason | undefined;
  let mostExplained = MIN_EXPLAINED * own.nullCount;
  profiles.forEach(({ counts }, other) => {
    if (other === column || own.nullCount < MIN_ROWS || counts.length > MAX_VALUES) return;
    const { codes } = table.columns[other];
    const nulls = new Uint32Array(counts.length);
    forEachBit(own.nulls, (code) => {
      const rows = rowsWith(own, code);
      for (let at = 0; at < rows.length; at++) nulls[codes[rows[at]]]++;
    });
    const explains = (code: number) => nulls[code] >= Math.max(MIN_ROWS, MIN_NULL_SHARE * counts[code]);
    const explained = nulls.reduce((sum, count, code) => sum + (explains(code) ? count : 0), 0);
    if (explained <= mostExplained) return;
    mostExplained = explained;
    best = { column: other, codes: bitsWhere(counts.length, explains) };
  });
  return best;
}
