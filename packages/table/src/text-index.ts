import { hashBytes, sameBytes } from './utf8';

/** Texts end to end. Each lies between the start of its own number and the next. */
export interface Spans {
  readonly view: DataView;
  readonly starts: Uint32Array;
}

/** Unknown outside the process, so that no file can be written to make its values collide. Codes do not depend on it. */
const SEED = Math.floor(Math.random() * 2 ** 32) | 0;
const MAX_LOAD = 0.75;
/** After the slots come the seed, and how many of the texts are in. */
const TAIL_WORDS = 2;
const hashes = new Int32Array(256);
/** Written so that the reads which feed it are not optimised away. */
const fetched = new Int32Array(1);

/**
 * From a text's bytes to its code, in 5 to 11 bytes a text. It is open-addressed, with one word a slot: a code plus one
 * in the low bits, and in the rest those bits of the hash that did not choose the slot.
 */
export class TextIndex {
  private readonly mask: number;
  private readonly seed: number;

  /** `words` are those of another index, perhaps on another thread. */
  constructor(readonly words: Int32Array) {
    this.mask = words.length - TAIL_WORDS - 1;
    this.seed = words[this.mask + 1];
  }

  /** With room for `count` texts, in the zeroed words that `allocate` gives. */
  static empty(count: number, allocate: (length: number) => Int32Array): TextIndex {
    const slotCount = 2 ** Math.ceil(Math.log2((count + 1) / MAX_LOAD));
    const words = allocate(slotCount + TAIL_WORDS);
    words[slotCount] = SEED;
    return new TextIndex(words);
  }

  get capacity(): number {
    return Math.floor(MAX_LOAD * this.mask);
  }

  get count(): number {
    return Atomics.load(this.words, this.mask + 2);
  }

  set count(count: number) {
    Atomics.store(this.words, this.mask + 2, count);
  }

  hash(view: DataView, start: number, end: number): number {
    return hashBytes(view, start, end, this.seed);
  }

  /** With a million texts the time goes on waiting for memory. Reads that depend on nothing overlap, and fill the cache. */
  fetch(hashes: Int32Array, count: number): void {
    const { words, mask } = this;
    let all = 0;
    for (let at = 0; at < count; at++) all |= words[hashes[at] & mask];
    fetched[0] = all;
  }

  /** The code among `texts` of some bytes with this hash. If there is none, the complement (~) of the slot for it. */
  find(texts: Spans, hash: number, view: DataView, start: number, length: number): number {
    const { words, mask } = this;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const word = words[slot];
      if (word === 0) return ~slot;
      if (((word ^ hash) & ~mask) !== 0) continue;
      const code = (word & mask) - 1;
      const own = texts.starts[code];
      if (texts.starts[code + 1] - own === length && sameBytes(texts.view, own, view, start, length))
        return code;
    }
  }

  put(slot: number, hash: number, code: number): void {
    this.words[slot] = (hash & ~this.mask) | (code + 1);
  }

  /** Puts in the first `count` texts. Threads may do so at once, since each writes the same words in the same order. */
  fill({ view, starts }: Spans, count: number): void {
    const { words, mask } = this;
    for (let first = this.count; first < count; first += hashes.length) {
      const size = Math.min(hashes.length, count - first);
      for (let at = 0; at < size; at++)
        hashes[at] = this.hash(view, starts[first + at], starts[first + at + 1]);
      this.fetch(hashes, size);
      for (let at = 0; at < size; at++) {
        const own = (hashes[at] & ~mask) | (first + at + 1);
        let slot = hashes[at] & mask;
        for (let word = words[slot]; word !== 0 && word !== own; word = words[slot]) slot = (slot + 1) & mask;
        words[slot] = own;
      }
      this.count = first + size;
    }
  }
}
