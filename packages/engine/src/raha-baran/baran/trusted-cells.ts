import { type Column, textsOf } from '@emend/table';
import { setBit, wordsFor } from '@emend/table/bit-set';
import type { ColumnLabel } from '../../labels/column-labels';
import { memoise } from '../../memoise';
import { Tally } from '../../profile/groups';

/** A column as the correctors may count it: with the labelled corrections, and without the other flagged cells. */
export interface TrustedCells {
  readonly codes: Uint32Array;
  textOf(code: number): string;
  /** Counts trusted cells only. */
  readonly tally: Tally;
}

const searches = new WeakMap<Column, (value: string) => number>();

/** Or −1. The same few corrections come back after every label, so a dictionary is searched once for each. */
function codeIn(column: Column, value: string): number {
  const search = searches.get(column) ?? memoise((wanted: string) => textsOf(column).indexOf(wanted));
  searches.set(column, search);
  return search(value);
}

export function trustedCells(
  column: Column,
  flagged: Uint32Array,
  labels: readonly ColumnLabel[],
): TrustedCells {
  const values = textsOf(column);
  // After the dictionary's codes come one for all flagged cells, and then those of the new values.
  const untrusted = values.length;
  const added = [''];
  const codeOfNew = memoise((value: string) => untrusted + added.push(value) - 1);
  const codes = column.codes.slice();
  for (let index = 0; index < flagged.length; index++) codes[flagged[index]] = untrusted;
  for (const { row, correction } of labels) {
    if (correction === undefined) continue;
    const code = codeIn(column, correction);
    codes[row] = code < 0 ? codeOfNew(correction) : code;
  }
  const ignored = new Uint32Array(wordsFor(untrusted + added.length));
  setBit(ignored, untrusted);
  return {
    codes,
    textOf: (code) => (code < untrusted ? values.at(code) : added[code - untrusted]),
    tally: new Tally(codes, untrusted + added.length, ignored),
  };
}
