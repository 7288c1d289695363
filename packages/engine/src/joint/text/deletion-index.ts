import type { Texts } from '@emend/table';
import { hasBit, setBit } from '../../bit-set';
import { sharedWords } from '../../threads/shared-memory';

/**
 * Finds values within one edit of a text in time linear in its length: two such texts share a variant with at most
 * one character deleted (Mor and Fraenkel, 1982).
 */
export interface DeletionIndex {
  /** Two words a slot: a code plus one, and the variant's hash. */
  readonly slots: Uint32Array;
  /** A bit for each variant. It fits in the processor's cache, and spares most of the reads of `slots`. */
  readonly filter: Uint32Array;
}

const MAX_LENGTH = 63;
const BASE = 1_000_003;
const prefixes = new Int32Array(MAX_LENGTH + 1);
const variants = new Int32Array(MAX_LENGTH + 1);

/** Puts the hashes of `text` less each character, and of `text` itself, in `variants`. Returns how many. */
function hashVariants(text: string): number {
  if (text.length > MAX_LENGTH) return 0;
  prefixes[0] = 7;
  for (let at = 0; at < text.length; at++)
    prefixes[at + 1] = Math.imul(prefixes[at], BASE) + text.charCodeAt(at);
  variants[text.length] = prefixes[text.length];
  for (let at = text.length - 1, suffix = 0, power = 1; at >= 0; at--) {
    variants[at] = Math.imul(prefixes[at], power) + suffix;
    suffix = (suffix + Math.imul(text.charCodeAt(at), power)) | 0;
    power = Math.imul(power, BASE);
  }
  return text.length + 1;
}

const bitOf = (filter: Uint32Array, hash: number) =>
  Math.imul(hash, 0x85ebca6b) >>> Math.clz32(32 * filter.length - 1);

function slotOf(slots: Uint32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = (Math.imul(hash, 0x9e3779b1) >>> 7) & mask;
  while (slots[slot] !== 0 && (slots[slot + 1] | 0) !== hash) slot = (slot + 2) & mask;
  return slot;
}

/** Where values share a variant, the one that comes first in `codes` keeps it. */
export function indexDeletions(values: Texts, codes: readonly number[]): DeletionIndex {
  let entries = 1;
  for (const code of codes) entries += Math.min(values.at(code).length, MAX_LENGTH) + 1;
  const slots = sharedWords(2 * 2 ** Math.ceil(Math.log2(2 * entries)));
  const filter = sharedWords(Math.max(2, slots.length / 16));
  for (const code of codes) {
    for (let at = hashVariants(values.at(code)) - 1; at >= 0; at--) {
      const slot = slotOf(slots, variants[at]);
      if (slots[slot] !== 0) continue;
      slots[slot] = code + 1;
      slots[slot + 1] = variants[at];
      setBit(filter, bitOf(filter, variants[at]));
    }
  }
  return { slots, filter };
}

/** The indexed values that share a variant with `text`, each once. */
export function nearCodes({ slots, filter }: DeletionIndex, text: string): number[] {
  const codes: number[] = [];
  for (let at = hashVariants(text) - 1; at >= 0; at--) {
    if (!hasBit(filter, bitOf(filter, variants[at]))) continue;
    const code = slots[slotOf(slots, variants[at])] - 1;
    if (code >= 0 && !codes.includes(code)) codes.push(code);
  }
  return codes;
}
