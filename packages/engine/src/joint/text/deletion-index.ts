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
const MAX_LOAD = 0.75;
/** Some 200,000 names, in 36 MB. */
const MAX_ENTRIES = MAX_LOAD * 2 ** 22;
const BASE = 1_000_003;
const POWERS = new Int32Array(MAX_LENGTH).fill(1);
for (let at = 1; at < MAX_LENGTH; at++) POWERS[at] = Math.imul(POWERS[at - 1], BASE);
/** The hashes of the latest text's first so many characters. */
const prefixes = new Int32Array(MAX_LENGTH + 1);

/** Reads a text for `variantOf`. Returns the place of its last variant, or −1 if it is too long to have any. */
function hashPrefixes(text: string): number {
  const { length } = text;
  if (length > MAX_LENGTH) return -1;
  let prefix = 7;
  for (let at = 0; at < length; at++) {
    prefixes[at] = prefix;
    prefix = (Math.imul(prefix, BASE) + text.charCodeAt(at)) | 0;
  }
  prefixes[length] = prefix;
  return length;
}

/** The hash of the latest text less the character at `at`, or of all of it. */
const variantOf = (at: number, length: number) =>
  at === length
    ? prefixes[length]
    : (prefixes[length] + Math.imul((prefixes[at] - prefixes[at + 1]) | 0, POWERS[length - 1 - at])) | 0;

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
  const slots = sharedWords(2 * 2 ** Math.ceil(Math.log2(entries / MAX_LOAD)));
  const filter = sharedWords(Math.max(2, slots.length / 8));
  for (const code of codes) {
    const length = hashPrefixes(values.at(code));
    for (let at = length; at >= 0; at--) {
      const variant = variantOf(at, length);
      const slot = slotOf(slots, variant);
      if (slots[slot] !== 0) continue;
      slots[slot] = code + 1;
      slots[slot + 1] = variant;
      filter[wordOf(filter, variant)] |= bitsOf(variant);
    }
  }
  return { slots, filter };
}

const NO_CODES: readonly number[] = [];

/** The indexed values that share a variant with `text`, each once. */
export function nearCodes({ slots, filter }: DeletionIndex, text: string): readonly number[] {
  let codes = NO_CODES;
  const length = hashPrefixes(text);
  for (let at = length; at >= 0; at--) {
    const variant = variantOf(at, length);
    if (!mayHold(filter, variant)) continue;
    const code = slots[slotOf(slots, variant)] - 1;
    if (code >= 0 && !codes.includes(code)) codes = codes.length === 0 ? [code] : [...codes, code];
  }
  return codes;
}
