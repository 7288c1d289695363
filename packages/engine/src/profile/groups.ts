import { rowsWith } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import type { KeyedRows } from '@emend/table/dependency-miner';
import type { ColumnProfile } from './column-profile';

/** The groups of two or more rows that share a value other than a blank. */
export function forEachGroup(determinant: KeyedRows, visit: (rows: Uint32Array) => void): void {
  const { counts, blanks } = determinant;
  for (let code = 0; code < counts.length; code++) {
    if (counts[code] > 1 && !hasBit(blanks, code)) visit(rowsWith(determinant, code));
  }
}

/** Counts a column's codes within one group of rows after another, in time proportional to the group. */
export class Tally {
  readonly counts: Uint32Array;
  /** The codes met in the latest group, in order of appearance. */
  seen: number[] = [];
  total = 0;
  /** The first to reach the highest count. Meaningless while `total` is 0. */
  commonest = 0;

  /** `ignored` has a bit for each code that is not to be counted. */
  constructor(
    private readonly codes: Uint32Array,
    codeCount: number,
    private readonly ignored: Uint32Array,
  ) {
    this.counts = new Uint32Array(codeCount);
  }

  count(rows: Uint32Array): this {
    const { counts, codes, ignored } = this;
    for (const code of this.seen) counts[code] = 0;
    this.seen = [];
    this.total = 0;
    let highest = 0;
    for (let index = 0; index < rows.length; index++) {
      const code = codes[rows[index]];
      if (hasBit(ignored, code)) continue;
      this.total++;
      if (counts[code]++ === 0) this.seen.push(code);
      if (counts[code] > highest) {
        highest = counts[code];
        this.commonest = code;
      }
    }
    return this;
  }

  /** The commonest codes of the latest group, ties in order of appearance, without sorting all that it met. */
  top(limit: number): number[] {
    const { counts, seen } = this;
    let kept: number[] = [];
    let toBeat = 0;
    const prune = () => kept.sort((a, b) => counts[b] - counts[a]).slice(0, limit);
    for (let index = 0; index < seen.length; index++) {
      if (counts[seen[index]] <= toBeat || kept.push(seen[index]) < 2 * limit) continue;
      kept = prune();
      toBeat = counts[kept[limit - 1]];
    }
    return prune();
  }
}

export const tallyWithoutBlanks = (codes: Uint32Array, { counts, blanks }: ColumnProfile): Tally =>
  new Tally(codes, counts.length, blanks);
