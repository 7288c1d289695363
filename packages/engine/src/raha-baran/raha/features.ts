import { bitsInWord, bitsWhere, countBits, lowestBit, wordsFor } from '@emend/table/bit-set';
import { sharedCopy, sharedWords } from '@emend/table/shared-memory';
import type { Marks, Sign } from './strategies/strategy';
import { transpose } from './transpose';

/** Bit vectors laid end to end, each of `width` words. */
export interface Vectors {
  readonly bits: Uint32Array;
  readonly width: number;
  /** How many cells have each vector. */
  readonly weights: Uint32Array;
}

export interface Features extends Vectors {
  /** What each bit means, and the share of the column's cells that have it. */
  readonly signs: readonly (Sign & { readonly share: number })[];
  readonly vectorOfRow: Uint32Array;
}

/** Numbers distinct vectors in order of appearance, by open addressing. Room that it never uses takes no memory. */
class DistinctVectors {
  private readonly bits: Uint32Array;
  private readonly weights: Uint32Array;
  /** One more than a vector's number, or 0. */
  private readonly slots: Uint32Array;
  private count = 0;

  constructor(
    private readonly width: number,
    most: number,
  ) {
    this.bits = new Uint32Array(most * width);
    this.weights = new Uint32Array(most);
    this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * most + 1)));
  }

  /** The number of the vector that starts at `start`. */
  add(words: Uint32Array, start: number): number {
    const { bits, slots, width } = this;
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ words[start + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) {
        for (let word = 0; word < width; word++) bits[this.count * width + word] = words[start + word];
        slots[slot] = ++this.count;
      }
      const vector = slots[slot] - 1;
      let word = 0;
      while (word < width && bits[vector * width + word] === words[start + word]) word++;
      if (word < width) continue;
      this.weights[vector]++;
      return vector;
    }
  }

  finish(): Vectors {
    const { bits, weights, count, width } = this;
    return {
      bits: sharedCopy(bits.subarray(0, count * width)),
      weights: sharedCopy(weights.subarray(0, count)),
      width,
    };
  }
}

const square = new Int32Array(32);

/** Adds to the 32 vectors from `start` on what one word of each feature's set says of them. */
function addFeatures(
  sets: readonly (Uint32Array | undefined)[],
  setWord: number,
  vectors: Uint32Array,
  start: number,
): void {
  const width = wordsFor(sets.length);
  for (let word = 0; word < width; word++) {
    let any = 0;
    for (let bit = 0, feature = 32 * word; bit < 32; bit++, feature++) {
      const set = feature < sets.length ? sets[feature] : undefined;
      square[bit] = set ? set[setWord] : 0;
      any |= square[bit];
    }
    if (any === 0) continue;
    transpose(square);
    for (let vector = 0; vector < 32; vector++) vectors[start + vector * width + word] |= square[vector];
  }
}

/** `uneven` has a bit for each value that is not in just one cell. */
function countCells({ per, bits }: Marks, counts: Uint32Array, uneven: Uint32Array): number {
  if (per === 'row') return countBits(bits);
  let cells = 0;
  for (let word = 0; word < bits.length; word++) {
    cells += bitsInWord(bits[word] & ~uneven[word]);
    for (let rest = bits[word] & uneven[word]; rest !== 0; rest &= rest - 1)
      cells += counts[32 * word + lowestBit(rest)];
  }
  return cells;
}

/**
 * Raha's features (Mahdavi et al., SIGMOD 2019): a bit for each strategy and cell, less the bits that are the same
 * throughout the column. Departure: each distinct vector is stored once, with a weight.
 */
export function buildFeatures(codes: Uint32Array, counts: Uint32Array, allMarks: readonly Marks[]): Features {
  const uneven = bitsWhere(counts.length, (code) => counts[code] !== 1);
  const varying = allMarks.flatMap((marks) => {
    const cells = countCells(marks, counts, uneven);
    return cells > 0 && cells < codes.length ? [{ ...marks, share: cells / codes.length }] : [];
  });
  const width = wordsFor(varying.length);
  const setsPer = (unit: Marks['per']) => varying.map(({ per, bits }) => (per === unit ? bits : undefined));
  const [ofCodes, ofRows] = [setsPer('code'), setsPer('row')];
  const byCode = new Uint32Array(32 * uneven.length * width);
  for (let word = 0; word < uneven.length; word++) addFeatures(ofCodes, word, byCode, 32 * word * width);

  const distinct = new DistinctVectors(width, codes.length);
  const vectorOfRow = sharedWords(codes.length);
  const block = new Uint32Array(32 * width);
  for (let first = 0; first < codes.length; first += 32) {
    const count = Math.min(32, codes.length - first);
    for (let at = 0; at < count; at++) {
      for (let word = 0; word < width; word++)
        block[at * width + word] = byCode[codes[first + at] * width + word];
    }
    addFeatures(ofRows, first / 32, block, 0);
    for (let at = 0; at < count; at++) vectorOfRow[first + at] = distinct.add(block, at * width);
  }
  return { ...distinct.finish(), vectorOfRow, signs: varying.map(({ sign, share }) => ({ ...sign, share })) };
}
