import { bitsInWord, lowestBit } from '../bit-set';

/** Some of a table's rows, at a bit each, so that they cost little to keep, combine and count. Never changed once made. */
export class Mask {
  /** Row `r` is bit `r % 32` of word `r >> 5`. */
  readonly words: Int32Array;

  /** None of `length` rows. */
  constructor(readonly length: number) {
    this.words = new Int32Array(Math.ceil(length / 32));
  }

  static all(length: number): Mask {
    const mask = new Mask(length);
    mask.words.fill(-1);
    if (length % 32 > 0) mask.words[length >> 5] = ~(-1 << length);
    return mask;
  }

  /** The rows that are in any of the lists. */
  static of(length: number, ...lists: ArrayLike<number>[]): Mask {
    const mask = new Mask(length);
    const { words } = mask;
    for (const rows of lists)
      for (let place = 0; place < rows.length; place++) words[rows[place] >> 5] |= 1 << rows[place];
    return mask;
  }

  static union(length: number, masks: readonly Mask[]): Mask {
    const mask = new Mask(length);
    const { words } = mask;
    for (const { words: others } of masks) for (let at = 0; at < others.length; at++) words[at] |= others[at];
    return mask;
  }

  has(row: number): boolean {
    return (this.words[row >> 5] & (1 << row)) !== 0;
  }

  /** Takes this as a set of a column's codes, and gives the rows that hold them. */
  lookUp(codes: Uint32Array): Mask {
    const mask = new Mask(codes.length);
    const [chosen, { words }] = [this.words, mask];
    for (let at = 0; at < words.length; at++) {
      const end = Math.min(codes.length, 32 * at + 32);
      let word = 0;
      for (let row = 32 * at; row < end; row++)
        word |= ((chosen[codes[row] >>> 5] >>> codes[row]) & 1) << row;
      words[at] = word;
    }
    return mask;
  }

  and(other: Mask): Mask {
    const mask = new Mask(this.length);
    for (let at = 0; at < mask.words.length; at++) mask.words[at] = this.words[at] & other.words[at];
    return mask;
  }

  without(other: Mask): Mask {
    const mask = new Mask(this.length);
    for (let at = 0; at < mask.words.length; at++) mask.words[at] = this.words[at] & ~other.words[at];
    return mask;
  }

  count(): number {
    const { words } = this;
    let count = 0;
    for (let at = 0; at < words.length; at++) count += bitsInWord(words[at]);
    return count;
  }

  /** Ascending: all of them, or a page. */
  rows(offset = 0, limit = this.length): Uint32Array {
    const { words } = this;
    const rows = new Uint32Array(Math.max(0, Math.min(limit, this.count() - offset)));
    for (let at = 0, place = -offset; at < words.length && place < rows.length; at++) {
      if (place < -32) place += bitsInWord(words[at]);
      else
        for (let left = words[at]; left !== 0 && place < rows.length; left &= left - 1, place++)
          if (place >= 0) rows[place] = 32 * at + lowestBit(left);
    }
    return rows;
  }
}
