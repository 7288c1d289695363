import { isOneEditApart, mix, unaccented } from '@emend/text';

/** A key's parts. */
export type Key = readonly string[];

export interface NearKeys {
  /** Equal but for case, accents and spacing. */
  readonly respelt: number[];
  /** Likewise, after one typo in one part. */
  readonly mistyped: number[];
}

/** In shorter text one typo makes another word. Longer text is not a key that people type. */
const [SHORTEST, LONGEST] = [4, 100];
/** A key with more neighbours than this has no clear one, and looking further could take quadratic time. */
const MOST_NEIGHBOURS = 20;

/** Without case, accents or spaces. */
export const folded = (text: string): string => unaccented(text).replace(/\s/g, '').toLowerCase();

export const isTypoOf = (a: string, b: string): boolean =>
  Math.max(a.length, b.length) >= SHORTEST && isOneEditApart(a, b);

const BASE = 0x01000193;

/** Hashes of the key, and of the key less each character in turn. Two keys one typo apart share one of these. */
function variantsOf(key: Key): number[] {
  const text = key.join(' ');
  const beginnings = [1];
  for (let at = 0; at < text.length; at++)
    beginnings.push((Math.imul(beginnings[at], BASE) + text.charCodeAt(at)) | 0);
  const whole = beginnings[text.length];
  const variants = [mix(whole, 0)];
  for (
    let at = text.length - 1, power = 1;
    at >= 0 && text.length <= LONGEST;
    at--, power = Math.imul(power, BASE)
  )
    if (text[at] !== text[at - 1])
      variants.push(mix(whole + Math.imul(beginnings[at] - beginnings[at + 1], power), 0));
  return variants;
}

/** Gives the keys that have a variant. It takes no memory on the heap for each, as there may be millions. */
function indexVariants(keys: readonly Key[]): (variant: number) => number[] {
  const most = keys.reduce((sum, key) => sum + 1 + Math.min(LONGEST, key.join(' ').length), 0);
  const latest = new Int32Array(2 ** Math.ceil(Math.log2(2 * most))).fill(-1);
  // For each entry: its variant, its key, and the entry before it in its slot.
  const entries = new Int32Array(3 * most);
  let used = 0;
  keys.forEach((key, at) => {
    for (const variant of variantsOf(key)) {
      const slot = variant & (latest.length - 1);
      entries[used] = variant;
      entries[used + 1] = at;
      entries[used + 2] = latest[slot];
      latest[slot] = used;
      used += 3;
    }
  });
  return (variant) => {
    const found: number[] = [];
    for (let at = latest[variant & (latest.length - 1)]; at >= 0; at = entries[at + 2])
      if (entries[at] === variant) found.push(entries[at + 1]);
    return found;
  };
}

/**
 * For each stray key, the known keys near it, by index. This is the symmetric deletion method, with the
 * strays indexed and the known keys streamed past them, so time grows with their sum and not their product.
 */
export function findNearKeys(strays: readonly Key[], known: Iterable<Key>): NearKeys[] {
  const near = strays.map((): NearKeys => ({ respelt: [], mistyped: [] }));
  if (strays.length === 0) return near;
  const foldedStrays = strays.map((key) => key.map(folded));
  const straysWith = indexVariants(foldedStrays);
  let index = -1;
  for (const spelt of known) {
    index++;
    const key = spelt.map(folded);
    for (const variant of variantsOf(key)) {
      for (const stray of straysWith(variant)) {
        const parts = foldedStrays[stray];
        const differs = (part: string, at: number) => part !== key[at];
        const [first, last] = [parts.findIndex(differs), parts.findLastIndex(differs)];
        const found = first < 0 ? near[stray].respelt : near[stray].mistyped;
        if (found.at(-1) === index || found.length > MOST_NEIGHBOURS) continue;
        if (first < 0 || (first === last && isTypoOf(parts[first], key[first]))) found.push(index);
      }
    }
  }
  const unlessCrowded = (found: number[]) => (found.length > MOST_NEIGHBOURS ? [] : found);
  return near.map(({ respelt, mistyped }) => ({
    respelt: unlessCrowded(respelt),
    mistyped: respelt.length > 0 ? [] : unlessCrowded(mistyped),
  }));
}
