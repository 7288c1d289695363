/**
 * Signature files (Faloutsos and Christodoulakis, 1984), two words a text: a bit for each character, and one for
 * each pair of neighbours. A text can contain another only if it has all of the other's bits.
 */
export function signatures(texts: readonly string[]): Int32Array {
  const words = new Int32Array(2 * texts.length);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].toLowerCase();
    let characters = 0;
    let pairs = 0;
    for (let at = 0, previous = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      characters |= 1 << unit;
      if (at > 0) pairs |= 1 << (Math.imul((previous << 16) | unit, 0x9e3779b1) >>> 27);
      previous = unit;
    }
    words[2 * index] = characters;
    words[2 * index + 1] = pairs;
  }
  return words;
}
