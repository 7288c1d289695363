import { isOneEditApart, unaccented } from '@emend/text';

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

/** The key, and the key less each character in turn. Two keys one typo apart share one of these. */
function variantsOf(key: Key): string[] {
  const text = key.join(' ');
  const variants = [text];
  if (text.length > LONGEST) return variants;
  for (let at = 0; at < text.length; at++) {
    if (text[at] !== text[at - 1]) variants.push(text.slice(0, at) + text.slice(at + 1));
  }
  return variants;
}

/**
 * For each stray key, the known keys near it, by index. This is the symmetric deletion method, with the
 * strays indexed and the known keys streamed past them, so time grows with their sum and not their product.
 */
export function findNearKeys(strays: readonly Key[], known: readonly Key[]): NearKeys[] {
  const near = strays.map((): NearKeys => ({ respelt: [], mistyped: [] }));
  if (strays.length === 0) return near;
  const foldedStrays = strays.map((key) => key.map(folded));
  const straysBy = new Map<string, number[]>();
  foldedStrays.forEach((key, stray) => {
    for (const variant of variantsOf(key))
      straysBy.get(variant)?.push(stray) ?? straysBy.set(variant, [stray]);
  });
  known.forEach((spelt, index) => {
    const key = spelt.map(folded);
    for (const variant of variantsOf(key)) {
      for (const stray of straysBy.get(variant) ?? []) {
        const parts = foldedStrays[stray];
        const differs = (part: string, at: number) => part !== key[at];
        const [first, last] = [parts.findIndex(differs), parts.findLastIndex(differs)];
        const found = first < 0 ? near[stray].respelt : near[stray].mistyped;
        if (found.at(-1) === index || found.length > MOST_NEIGHBOURS) continue;
        if (first < 0 || (first === last && isTypoOf(parts[first], key[first]))) found.push(index);
      }
    }
  });
  const unlessCrowded = (found: number[]) => (found.length > MOST_NEIGHBOURS ? [] : found);
  return near.map(({ respelt, mistyped }) => ({
    respelt: unlessCrowded(respelt),
    mistyped: respelt.length > 0 ? [] : unlessCrowded(mistyped),
  }));
}
