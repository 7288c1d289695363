import { forEachBit, setBit, wordsFor } from '@emend/table/bit-set';
import { sharedCopy, sharedWords } from '@emend/table/shared-memory';
import type { Marks, Sign } from './strategies/strategy';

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

/** Numbers the distinct vectors in order of appearance, by open addressing, and packs them at the front of `bits`. */
function keepDistinct(bits: Uint32Array, width: number, rowCount: number) {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rowCount + 1))).fill(-1);
  const vectorOfRow = sharedWords(rowCount);
  const weights: number[] = [];
  const isSame = (a: number, b: number) => {
    for (let word = 0; word < width; word++)
      if (bits[a * width + word] !== bits[b * width + word]) return false;
    return true;
  };
  for (let row = 0; row < rowCount; row++) {
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ bits[row * width + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = hash & (slots.length - 1);
    while (slots[slot] >= 0 && !isSame(slots[slot], row)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) {
      bits.copyWithin(weights.length * width, row * width, (row + 1) * width);
      slots[slot] = weights.push(0) - 1;
    }
    vectorOfRow[row] = slots[slot];
    weights[slots[slot]]++;
  }
  return {
    bits: sharedCopy(bits.subarray(0, weights.length * width)),
    weights: sharedCopy(weights),
    vectorOfRow,
  };
}

/**
 * Raha's features (Mahdavi et al., SIGMOD 2019): a bit for each strategy and cell, less the bits that are the same
 * throughout the column. Departure: each distinct vector is stored once, with a weight.
 */
export function buildFeatures(codes: Uint32Array, counts: Uint32Array, allMarks: readonly Marks[]): Features {
  const varying = allMarks.flatMap((marks) => {
    let cells = 0;
    forEachBit(marks.bits, (index) => {
      cells += marks.per === 'code' ? counts[index] : 1;
    });
    return cells > 0 && cells < codes.length ? [{ ...marks, share: cells / codes.length }] : [];
  });
  const width = wordsFor(varying.length);
  const fill = (bits: Uint32Array, per: Marks['per']) =>
    varying.forEach((marks, feature) => {
      if (marks.per === per) forEachBit(marks.bits, (index) => setBit(bits, feature, index * width));
    });
  const byCode = new Uint32Array(counts.length * width);
  fill(byCode, 'code');
  const byRow = new Uint32Array(codes.length * width);
  for (let row = 0; row < codes.length; row++) {
    for (let word = 0; word < width; word++) byRow[row * width + word] = byCode[codes[row] * width + word];
  }
  fill(byRow, 'row');
  return {
    ...keepDistinct(byRow, width, codes.length),
    width,
    signs: varying.map(({ sign, share }) => ({ ...sign, share })),
  };
}
