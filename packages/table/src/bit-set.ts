import { sharedWords } from './shared-memory';

export const wordsFor = (bitCount: number): number => (bitCount + 31) >>> 5;

export const emptyBits = (bitCount: number): Uint32Array => sharedWords(wordsFor(bitCount));

/** `start` is the first word of the set, where many sets lie end to end. */
export const hasBit = (bits: Uint32Array, index: number, start = 0): boolean =>
  ((bits[start + (index >>> 5)] >>> (index & 31)) & 1) === 1;

export function setBit(bits: Uint32Array, index: number, start = 0): void {
  bits[start + (index >>> 5)] |= 1 << (index & 31);
}

export function bitsWhere(bitCount: number, test: (index: number) => boolean): Uint32Array {
  const bits = emptyBits(bitCount);
  for (let index = 0; index < bitCount; index++) if (test(index)) setBit(bits, index);
  return bits;
}

/** The place of a word's lowest 1. */
export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

export function forEachBit(bits: Uint32Array, visit: (index: number) => void): void {
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1) visit(word * 32 + lowestBit(rest));
  }
}

export function bitsInWord(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export const countBits = (bits: Uint32Array): number => bits.reduce((sum, word) => sum + bitsInWord(word), 0);
