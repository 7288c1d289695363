import { type Column, isBlank, textsOf, valueAt } from '@emend/table';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';

// What a curator needs beside a row in order to judge it.

const COMMON_VALUES = 3;

interface Frequencies {
  readonly counts: Uint32Array;
  /** The codes of the most frequent values that occur more than once. */
  readonly common: readonly number[];
}

/** A column belongs to one file, and so to one set of present rows. */
const known = new WeakMap<Column, Frequencies>();

/** The commonest codes that occur more than once, best first, without sorting them all. */
function commonCodes(counts: Uint32Array): number[] {
  const top: number[] = [];
  for (let code = 0, bar = 1; code < counts.length; code++) {
    if (counts[code] <= bar) continue;
    top.push(code);
    top.sort((a, b) => counts[b] - counts[a]).splice(COMMON_VALUES);
    if (top.length === COMMON_VALUES) bar = counts[top[COMMON_VALUES - 1]];
  }
  return top;
}

type Cells = Pick<ColumnSnapshot, 'current' | 'present'>;

export function frequenciesOf({ current: column, present }: Cells): Frequencies {
  let frequencies = known.get(column);
  if (!frequencies) {
    const counts = new Uint32Array(textsOf(column).length);
    const { codes } = column;
    for (let row = 0; row < present.length; row++) counts[codes[row]] += present[row];
    frequencies = { counts, common: commonCodes(counts) };
    known.set(column, frequencies);
  }
  return frequencies;
}

interface Clue {
  readonly codes: Uint32Array;
  readonly code: number;
  readonly rarity: number;
}

/** The values of a row that another could share. */
function cluesOf(columns: readonly Cells[], row: number): Clue[] {
  return columns.flatMap((column) => {
    const { codes } = column.current;
    const code = codes[row];
    const count = frequenciesOf(column).counts[code];
    if (count === 1 || isBlank(valueAt(column.current, row))) return [];
    return { codes, code, rarity: Math.log(codes.length / count) };
  });
}

/**
 * The rows that share most with `row`. A shared value counts by its rarity, and a blank not at all. The rows with the
 * rarest are tried first, until the values that are left could not add up to a place.
 */
export function similarRows(columns: readonly Cells[], row: number, limit: number): number[] {
  const [{ present }] = columns;
  const clues = cluesOf(columns, row).sort((a, b) => b.rarity - a.rarity);
  const best: { row: number; score: number }[] = [];
  for (const [place, { codes, code }] of clues.entries()) {
    const reach = clues.slice(place).reduce((sum, { rarity }) => sum + rarity, 0);
    const isBeyondReach = () => best.length === limit && best[limit - 1].score >= reach;
    for (
      let other = codes.indexOf(code);
      other >= 0 && !isBeyondReach();
      other = codes.indexOf(code, other + 1)
    ) {
      let score = 0;
      for (const clue of clues) if (clue.codes[other] === clue.code) score += clue.rarity;
      const bar = best.length < limit ? 0 : best[limit - 1].score;
      if (score <= bar || other === row || !present[other] || best.some((kept) => kept.row === other))
        continue;
      best.push({ row: other, score });
      best.sort((a, b) => b.score - a.score).splice(limit);
    }
  }
  return best.map((kept) => kept.row);
}
