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
  private readonly met: Uint32Array;
  private metCount = 0;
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
    this.met = new Uint32Array(codeCount);
  }

  /** The codes met in the latest group, in order of appearance. */
  get seen(): Uint32Array {
    return this.met.subarray(0, this.metCount);
  }

  count(rows: Uint32Array): this {
    const { counts, codes, ignored, met } = this;
    for (let index = this.metCount - 1; index >= 0; index--) counts[met[index]] = 0;
    let [metCount, total, highest, commonest] = [0, 0, 0, 0];
    for (let index = 0; index < rows.length; index++) {
      const code = codes[rows[index]];
      if (hasBit(ignored, code)) continue;
      total++;
      const count = ++counts[code];
      if (count === 1) met[metCount++] = code;
      if (count <= highest) continue;
      highest = count;
      commonest = code;
    }
    this.metCount = metCount;
    this.total = total;
    this.commonest = commonest;
    return this;
  }

  /** The commonest codes of the latest group, ties in order of appearance, without sorting all that it met. */
  top(limit: number): number[] {
    const { counts, met, metCount } = this;
    let kept: number[] = [];
    let toBeat = 0;
    const prune = () => kept.sort((a, b) => counts[b] - counts[a]).slice(0, limit);
    for (let index = 0; index < metCount; index++) {
      if (counts[met[index]] <= toBeat || kept.push(met[index]) < 2 * limit) continue;
      kept = prune();
      toBeat = counts[kept[limit - 1]];
    }
    return prune();
  }
}

export const tallyWithoutBlanks = (codes: Uint32Array, { counts, blanks }: ColumnProfile): Tally =>
  new Tally(codes, counts.length, blanks);
