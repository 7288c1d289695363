import { hasBit } from '@emend/table/bit-set';
import type { TypeName } from '@emend/values';

/** All that the searches for a column's relations need of a profile. */
export interface ColumnCounts {
  /** Along with the column, this decides what is null. */
  readonly type: TypeName;
  /** By code. */
  readonly counts: Uint32Array;
  readonly nulls: Uint32Array;
  readonly nullCount: number;
}

export const countsOf = ({ type, counts, nulls, nullCount }: ColumnCounts): ColumnCounts => ({
  type,
  counts,
  nulls,
  nullCount,
});

/** About `limit` of the null rows, at even steps for each way of writing a null. */
export function sampleNulls(codes: Uint32Array, { nulls, nullCount }: ColumnCounts, limit: number): number[] {
  const step = Math.ceil(nullCount / limit);
  const seen = new Map<number, number>();
  const sample: number[] = [];
  for (let row = 0, left = nullCount; row < codes.length && left > 0; row++) {
    const code = codes[row];
    if (!hasBit(nulls, code)) continue;
    const before = seen.get(code) ?? 0;
    if (before % step === 0) sample.push(row);
    seen.set(code, before + 1);
    left--;
  }
  return sample;
}

/** A column of nearly all different values neither groups rows nor can be predicted. */
export const isKey = (valueCount: number, rowCount: number): boolean => valueCount >= 0.95 * rowCount;
