import { bitsInWord, lowestBit, setBit } from '@emend/table/bit-set';
import { sharedWords } from '@emend/table/shared-memory';
import { mix } from '@emend/text';

/** For each record, `2 ** size` bits, with one set for each of its terms: a Bloom filter. */
export interface Sketches {
  readonly size: number;
  readonly bits: Uint32Array;
}

const BITS_PER_TERM = 5;
const [MIN_SIZE, MAX_SIZE] = [8, 14];

/** Mixed twice, or a run of terms that were numbered together would meet another run all at once. */
const bitOf = (term: number, size: number) => mix(mix(term, 0), 0) >>> (32 - size);

export function emptySketches(recordCount: number, termsPerRecord: number): Sketches {
  const size = Math.min(
    MAX_SIZE,
    Math.max(MIN_SIZE, Math.ceil(Math.log2(BITS_PER_TERM * termsPerRecord || 1))),
  );
  return { size, bits: sharedWords(recordCount << (size - 5)) };
}

export function sketch({ size, bits }: Sketches, record: number, terms: Uint32Array): void {
  for (let at = 0; at < terms.length; at++) setBit(bits, bitOf(terms[at], size), record << (size - 5));
}

/** Estimates what one record shares with others, from one place in memory for each instead of several for each cell. */
export class SketchReader {
  /** The record in hand's weight at each bit. */
  private readonly weights: Float32Array;
  private record = 0;
  private total = 0;

  constructor(
    private readonly sketches: Sketches,
    private readonly termWeights: Float32Array,
  ) {
    this.weights = new Float32Array(2 ** sketches.size);
  }

  takeInHand(record: number, terms: Uint32Array): void {
    const { weights, termWeights } = this;
    const { size } = this.sketches;
    weights.fill(0);
    let total = 0;
    for (let at = 0; at < terms.length; at++) {
      weights[bitOf(terms[at], size)] += termWeights[terms[at]];
      total += termWeights[terms[at]];
    }
    this.record = record;
    this.total = total;
  }

  /** The weight of the terms that they share, less what bits that meet by chance add to it. */
  sharedWith(other: number): number {
    const { weights } = this;
    const { size, bits } = this.sketches;
    const words = 1 << (size - 5);
    let sum = 0;
    let filled = 0;
    for (let word = 0; word < words; word++) {
      const theirs = bits[other * words + word];
      filled += bitsInWord(theirs);
      for (let rest = theirs & bits[this.record * words + word]; rest !== 0; rest &= rest - 1)
        sum += weights[32 * word + lowestBit(rest)];
    }
    const chance = filled / (32 * words);
    // A sketch that is mostly full tells nothing.
    return chance > 0.5 ? this.total : (sum - chance * this.total) / (1 - chance);
  }
}
