import { sharedWords } from '../../threads/shared-memory';

/**
 * Finds values within one edit of a text in time linear in its length: two such texts share a variant with at most
 * one character deleted (Mor and Fraenkel, 1982). Two words a slot: a code plus one, and the variant's hash.
 */
export type DeletionIndex = Uint32Array;

const MAX_LENGTH = 63;
const BASE = 1_000_003;
const prefixes = new Int32Array(MAX_LENGTH + 1);
const variants = new Uint32Array(MAX_LENGTH + 1);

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

function slotOf(index: DeletionIndex, hash: number): number {
  const mask = index.length - 2;
  let slot = (Math.imul(hash, 0x9e3779b1) >>> 7) & mask;
  while (index[slot] !== 0 && index[slot + 1] !== hash) slot = (slot + 2) & mask;
  return slot;
}

/** Where values share a variant, the one that comes first in `codes` keeps it. */
export function indexDeletions(values: readonly string[], codes: readonly number[]): DeletionIndex {
  let entries = 1;
  for (const code of codes) entries += Math.min(values[code].length, MAX_LENGTH) + 1;
  const index = sharedWords(2 * 2 ** Math.ceil(Math.log2(2 * entries)));
  for (const code of codes) {
    for (let at = hashVariants(values[code]) - 1; at >= 0; at--) {
      const slot = slotOf(index, variants[at]);
      if (index[slot] !== 0) continue;
      index[slot] = code + 1;
      index[slot + 1] = variants[at];
    }
  }
  return index;
}

/** The indexed values that share a variant with `text`, each once. */
export function nearCodes(index: DeletionIndex, text: string): number[] {
  const codes: number[] = [];
  for (let at = hashVariants(text) - 1; at >= 0; at--) {
    const code = index[slotOf(index, variants[at])] - 1;
    if (code >= 0 && !codes.includes(code)) codes.push(code);
  }
  return codes;
}
