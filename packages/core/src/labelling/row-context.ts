import type { Column } from '@emend/table';
import type { ColumnSnapshot } from '../snapshot/column-snapshot';

// What a curator needs beside a row in order to judge it.

const COMMON_VALUES = 3;

interface Frequencies {
  readonly counts: Uint32Array;
  /** The codes of the most frequent values that occur more than once. */
  readonly common: readonly number[];
}

/** A column belongs to one file, and so to one set of present rows. */
const known = new WeakMap<Column, Frequencies>();

/** The indexes of the highest positive scores, best first, without sorting them all. */
function topIndexes(scores: ArrayLike<number>, limit: number): number[] {
  const top: number[] = [];
  for (let index = 0; index < scores.length; index++) {
    if (scores[index] <= (top.length < limit ? 0 : scores[top[limit - 1]])) continue;
    const place = top.findIndex((other) => scores[other] < scores[index]);
    top.splice(place < 0 ? top.length : place, 0, index);
    top.length = Math.min(top.length, limit);
  }
  return top;
}

type Cells = Pick<ColumnSnapshot, 'current' | 'present'>;

export function frequenciesOf({ current: column, present }: Cells): Frequencies {
  let frequencies = known.get(column);
  if (!frequencies) {
    const counts = new Uint32Array(column.values.length);
    for (let row = 0; row < present.length; row++) counts[column.codes[row]] += present[row];
    frequencies = { counts, common: topIndexes(counts, COMMON_VALUES).filter((code) => counts[code] > 1) };
    known.set(column, frequencies);
  }
  return frequencies;
}

/** The rows that share most with `row`. A shared value counts by its rarity, and a blank not at all. */
export function similarRows(columns: readonly Cells[], row: number, limit: number): number[] {
  const [{ present }] = columns;
  const rowCount = present.length;
  const scores = new Float64Array(rowCount);
  for (const column of columns) {
    const { codes, values } = column.current;
    const code = codes[row];
    const count = frequenciesOf(column).counts[code];
    if (count === 1 || values[code].trim() === '') continue;
    const rarity = Math.log(rowCount / count);
    for (let other = 0; other < rowCount; other++)
      if (codes[other] === code) scores[other] += rarity * present[other];
  }
  scores[row] = 0;
  return topIndexes(scores, limit);
}
