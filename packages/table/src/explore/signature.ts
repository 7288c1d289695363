import type { Texts } from '../texts';
import { inTurns } from './in-turns';
import { Mask } from './mask';

// A text's signature has a bit for each of its characters and each pair of neighbours, in lower case. It can contain
// another text only if it has all of the other's bits.

const CHARACTER_BITS = 64;
const PAIR_BITS = 96;
const BITS = CHARACTER_BITS + PAIR_BITS;

/** Kept by bit, with 32 texts to a word, so that a search reads only the bits that it asks for. */
interface Signatures {
  readonly count: number;
  readonly byBit: readonly Int32Array[];
}

/** Sets `mark` in the word of each bit that the text has. */
function sign(text: string, words: Int32Array, mark: number): void {
  const lower = text.toLowerCase();
  for (let at = 0, previous = 0; at < lower.length; at++) {
    const unit = lower.charCodeAt(at);
    const pair = Math.imul((previous << 16) | unit, 0x9e3779b1) >>> 16;
    // Digits and most signs have bits of their own, which no letter shares.
    words[unit < CHARACTER_BITS ? unit : unit % 32] |= mark;
    if (at > 0) words[CHARACTER_BITS + ((pair * PAIR_BITS) >> 16)] |= mark;
    previous = unit;
  }
}

export async function signTexts(texts: Texts): Promise<Signatures> {
  const count = texts.length;
  const byBit = Array.from({ length: BITS }, () => new Int32Array(Math.ceil(count / 32)));
  const words = new Int32Array(BITS);
  await inTurns(0, count, (start, end) => {
    for (let index = start; index < end; index++) {
      sign(texts.at(index), words, 1 << index);
      if (index % 32 < 31 && index < count - 1) continue;
      for (let bit = 0; bit < BITS; bit++) byBit[bit][index >> 5] = words[bit];
      words.fill(0);
    }
  });
  return { count, byBit };
}

/** The signed texts that may contain `part`, by index, and then all that come after them, up to `length`. */
export function findCandidates({ count, byBit }: Signatures, part: string, length: number): Uint32Array {
  const wanted = new Int32Array(BITS);
  sign(part, wanted, 1);
  // Pairs first, as they rule out more.
  const needed = byBit.filter((_, bit) => wanted[bit]).reverse();
  const found = new Mask(length);
  for (let word = 0; 32 * word < count; word++) {
    let left = (-1 >>> Math.max(0, 32 * (word + 1) - count)) | 0;
    for (let at = 0; left !== 0 && at < needed.length; at++) left &= needed[at][word];
    found.words[word] = left;
  }
  for (let index = count; index < length; index++) found.words[index >> 5] |= 1 << index;
  return found.rows();
}
