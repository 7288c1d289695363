import type { Texts } from '@emend/table';
import { sharedWords } from '@emend/table/shared-memory';

/**
 * Finds values within one edit of a text in time linear in its length: two such texts share a variant with at most
 * one character deleted (Mor and Fraenkel, 1982).
 */
export interface DeletionIndex {
  /** Two words a slot: a code plus one, and the variant's hash. */
  readonly slots: Uint32Array;
  /** A Bloom filter of the variants, with each one's bits in one word. It fits in the processor's cache, and spares most of the reads of `slots`. */
  readonly filter: Uint32Array;
}

const MAX_LENGTH = 63;
/** Some 250,000 names, in 68 MB. */
const MAX_ENTRIES = 2 ** 22;
const BASE = 1_000_003;
const units = new Uint16Array(MAX_LENGTH);
const variants = new Int32Array(MAX_LENGTH + 1);

/** Puts the hashes of a stretch of `text` less each character, and of all of it, in `variants`. Returns how many. */
function hashVariants(text: string, start = 0, length = text.length): number {
  if (length > MAX_LENGTH) return 0;
  let prefix = 7;
  for (let at = 0; at < length; at++) {
    variants[at] = prefix;
    units[at] = text.charCodeAt(start + at);
    prefix = (Math.imul(prefix, BASE) + units[at]) | 0;
  }
  variants[length] = prefix;
  for (let at = length - 1, suffix = 0, power = 1; at >= 0; at--) {
    variants[at] = Math.imul(variants[at], power) + suffix;
    suffix = (suffix + Math.imul(units[at], power)) | 0;
    power = Math.imul(power, BASE);
  }
  return length + 1;
}

const wordOf = (filter: Uint32Array, hash: number) =>
  Math.imul(hash, 0x85ebca6b) >>> Math.clz32(filter.length - 1);

function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0xc2b2ae35);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17));
}

const mayHold = (filter: Uint32Array, hash: number) => (bitsOf(hash) & ~filter[wordOf(filter, hash)]) === 0;

function slotOf(slots: Uint32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = (Math.imul(hash, 0x9e3779b1) >>> 7) & mask;
  while (slots[slot] !== 0 && (slots[slot + 1] | 0) !== hash) slot = (slot + 2) & mask;
  return slot;
}

/** Where values share a variant, the one that comes first in `wanted` keeps it. Those past the index's room are left out. */
export function indexDeletions(values: Texts, wanted: readonly number[]): DeletionIndex {
  let [entries, taken] = [1, 0];
  while (taken < wanted.length && entries < MAX_ENTRIES - MAX_LENGTH)
    entries += Math.min(values.at(wanted[taken++]).length, MAX_LENGTH) + 1;
  const codes = wanted.slice(0, taken);
  const slots = sharedWords(2 * 2 ** Math.ceil(Math.log2(2 * entries)));
  const filter = sharedWords(Math.max(2, slots.length / 16));
  for (const code of codes) {
    for (let at = hashVariants(values.at(code)) - 1; at >= 0; at--) {
      const slot = slotOf(slots, variants[at]);
      if (slots[slot] !== 0) continue;
      slots[slot] = code + 1;
      slots[slot + 1] = variants[at];
      filter[wordOf(filter, variants[at])] |= bitsOf(variants[at]);
    }
  }
  return { slots, filter };
}

/** The indexed values that share a variant with `text`, each once. */
export function nearCodes({ slots, filter }: DeletionIndex, text: string): number[] {
  const codes: number[] = [];
  for (let at = hashVariants(text) - 1; at >= 0; at--) {
    if (!mayHold(filter, variants[at])) continue;
    const code = slots[slotOf(slots, variants[at])] - 1;
    if (code >= 0 && !codes.includes(code)) codes.push(code);
  }
  return codes;
}

/** False for most stretches of `text` that have no near value, and for none that has one. */
export function mayHaveNear({ filter }: DeletionIndex, text: string, start: number, end: number): boolean {
  for (let at = hashVariants(text, start, end - start) - 1; at >= 0; at--)
    if (mayHold(filter, variants[at])) return true;
  return false;
}
