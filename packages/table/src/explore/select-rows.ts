import { countWithin } from './count-values';
import type { Dictionary, IndexedColumn } from './dictionary';
import { measure, type Scale } from './measure';

// A mask has a byte a row: 1 where the row is in, and 0 where it is out.

export type ValueTest =
  | { readonly kind: 'value' | 'shape'; readonly values: readonly string[] }
  | { readonly kind: 'range'; readonly scale: Scale; readonly from?: string; readonly to?: string }
  | { readonly kind: 'blank' };

/** For each code, its byte in `passes`. */
function lookUp(codes: Uint32Array, passes: Uint8Array): Uint8Array {
  const mask = new Uint8Array(codes.length);
  for (let index = 0; index < codes.length; index++) mask[index] = passes[codes[index]];
  return mask;
}

function among(values: readonly string[], chosen: readonly string[]): Uint8Array {
  const wanted = new Set(chosen);
  const passes = new Uint8Array(values.length);
  for (let code = 0; code < values.length; code++) if (wanted.has(values[code])) passes[code] = 1;
  return passes;
}

function passingCodes(dictionary: Dictionary, test: ValueTest): Uint8Array {
  switch (test.kind) {
    case 'blank':
      return dictionary.blanks();
    case 'value':
      return among(dictionary.values, test.values);
    case 'shape':
      return lookUp(dictionary.shapes().codes, among(dictionary.shapes().values, test.values));
    case 'range': {
      const low = test.from === undefined ? Number.NEGATIVE_INFINITY : measure(test.from, test.scale);
      const high = test.to === undefined ? Number.POSITIVE_INFINITY : measure(test.to, test.scale);
      const measures = dictionary.measures(test.scale);
      const passes = new Uint8Array(measures.length);
      for (let code = 0; code < passes.length; code++) {
        passes[code] = Number(measures[code] >= low && measures[code] <= high);
      }
      return passes;
    }
  }
}

/** The mask of the rows whose value passes. A range includes its ends. */
export const testValues = ({ codes, dictionary }: IndexedColumn, test: ValueTest): Uint8Array =>
  lookUp(codes, passingCodes(dictionary, test));

/** The mask of the rows in which some cell contains `text`, whatever its case. */
export function searchRows(columns: readonly IndexedColumn[], rowCount: number, text: string): Uint8Array {
  const missed = new Uint8Array(rowCount).fill(1);
  let missedCount = rowCount;
  // Small dictionaries go first, and once many rows are found, only the values of the rest are read.
  for (const column of columns.toSorted((a, b) => a.dictionary.values.length - b.dictionary.values.length)) {
    const { codes, dictionary } = column;
    const hits = dictionary.containing(
      text,
      missedCount < 0.75 * rowCount ? countWithin(column, missed) : undefined,
    );
    if (!hits.includes(1)) continue;
    missedCount = 0;
    for (let row = 0; row < rowCount; row++) missedCount += missed[row] &= ~hits[codes[row]];
    if (missedCount === 0) break;
  }
  for (let row = 0; row < rowCount; row++) missed[row] ^= 1;
  return missed;
}

/** Takes out of `mask` the rows that are not in `other` or, to exclude, those that are. */
export function narrow(mask: Uint8Array, other: Uint8Array, exclude = false): void {
  const flip = Number(exclude);
  for (let row = 0; row < mask.length; row++) mask[row] &= other[row] ^ flip;
}

export function countRows(mask: Uint8Array): number {
  let count = 0;
  for (let row = 0; row < mask.length; row++) count += mask[row];
  return count;
}

/** The mask's rows by their values, and equal ones in ascending order. They are placed by counting. */
export function sortRows(column: IndexedColumn, mask: Uint8Array, descending: boolean): Uint32Array {
  const { codes, dictionary } = column;
  const order = dictionary.order();
  const next = countWithin(column, mask);
  let start = 0;
  for (let rank = 0; rank < order.length; rank++) {
    const code = order[descending ? order.length - 1 - rank : rank];
    const count = next[code];
    next[code] = start;
    start += count;
  }
  const sorted = new Uint32Array(start);
  for (let row = 0; row < codes.length; row++) if (mask[row]) sorted[next[codes[row]]++] = row;
  return sorted;
}
