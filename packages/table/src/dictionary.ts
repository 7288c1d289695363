import { MAX_LOOSE, Texts } from './texts';

/** Unknown outside the process, so that no file can be written to make its values collide. Codes do not depend on it. */
const SEED = Math.floor(Math.random() * 2 ** 32) | 0;
const FIRST_SLOTS = 8;
const SMALL_WORDS = 4096;
/** Written so that the reads which feed it are not optimised away. */
const fetched = new Int32Array(1);

function hashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/**
 * Numbers distinct texts in order of appearance. With a million of them the time goes on waiting for memory, which a
 * `Map` does several times for each text, and this does once for many.
 */
export class Dictionary {
  /** By code. */
  readonly values = new Texts();
  /** Open-addressed, with two words a slot: a code plus one, and its text's hash. */
  private slots = new Int32Array(2 * FIRST_SLOTS);

  constructor(private readonly isBrief = false) {}

  /** Writes the code of each text to `codes`. */
  encode(texts: readonly string[], codes: Uint32Array): void {
    const { values } = this;
    const known = values.length;
    if (4 * (known + texts.length) > this.slots.length) this.grow(4 * (known + texts.length));
    const { slots } = this;
    const mask = slots.length - 2;
    for (let at = 0; at < texts.length; at++) codes[at] = hashOf(texts[at]);
    // Reads that depend on nothing overlap, and leave the slots in the cache.
    for (let at = 0; at < texts.length; at++) fetched[0] |= slots[codes[at] & mask];
    for (let at = 0; at < texts.length; at++) {
      const hash = codes[at] | 0;
      let slot = hash & mask;
      while (slots[slot] !== 0 && (slots[slot + 1] !== hash || values.at(slots[slot] - 1) !== texts[at]))
        slot = (slot + 2) & mask;
      if (slots[slot] === 0) {
        slots[slot] = values.add(texts[at]) + 1;
        slots[slot + 1] = hash;
      }
      codes[at] = slots[slot] - 1;
    }
    if (!this.isBrief || values.length > MAX_LOOSE) values.settle(known);
  }

  private grow(least: number): void {
    const { slots } = this;
    // While it is small, to make an array costs more than its room does.
    const grown = new Int32Array(2 ** Math.ceil(Math.log2(least < SMALL_WORDS ? 4 * least : least)));
    const mask = grown.length - 2;
    for (let old = 0; old < slots.length; old += 2) {
      if (slots[old] === 0) continue;
      let slot = slots[old + 1] & mask;
      while (grown[slot] !== 0) slot = (slot + 2) & mask;
      grown[slot] = slots[old];
      grown[slot + 1] = slots[old + 1];
    }
    this.slots = grown;
  }
}
