const SIGNATURE_WORDS = 3;

/**
 * A signature for each text: one word with a bit for each character, and two with a bit
 * for each pair of neighbours. A text can contain another only if it has all of the other's bits.
 */
export function signatures(texts: readonly string[]): Int32Array {
  const words = new Int32Array(SIGNATURE_WORDS * texts.length);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].toLowerCase();
    const start = SIGNATURE_WORDS * index;
    for (let at = 0, previous = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      const pair = Math.imul(Math.imul(previous, 0x85ebca6b) ^ unit, 0x9e3779b1) >>> 26;
      words[start] |= 1 << unit;
      if (at > 0) words[start + 1 + (pair >> 5)] |= 1 << pair;
      previous = unit;
    }
  }
  return words;
}

/** Visits each text that may contain `part`, by its index. */
export function forEachCandidate(words: Int32Array, part: string, visit: (index: number) => void): void {
  const wanted = signatures([part]);
  const characters = wanted[0];
  const pairs = wanted[1];
  const morePairs = wanted[2];
  for (let index = 0, at = 0; at < words.length; index++, at += SIGNATURE_WORDS) {
    if (((characters & ~words[at]) | (pairs & ~words[at + 1]) | (morePairs & ~words[at + 2])) === 0)
      visit(index);
  }
}
