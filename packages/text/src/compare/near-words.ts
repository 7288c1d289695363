import { mix } from '../traits';
import { isOneEditApart } from './edit-script';

const ALPHABET = Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => mix(1, letter.charCodeAt(0)));

/** The same in any order of the letters, so that an edit adds to it or takes from it. */
function sumOf(word: string): number {
  let sum = 0;
  for (let at = 0; at < word.length; at++) sum = (sum + mix(1, word.charCodeAt(at))) | 0;
  return sum;
}

/** Finds the words, in small letters, that a text is one edit from: some 27 look-ups a letter, among any number. */
export function nearWordFinder(words: readonly string[]): (text: string) => string[] {
  const mask = 2 ** Math.ceil(Math.log2(2 * words.length + 1)) - 1;
  const first = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(words.length);
  const sums = new Int32Array(words.length);
  for (let word = 0; word < words.length; word++) {
    sums[word] = sumOf(words[word]);
    next[word] = first[sums[word] & mask];
    first[sums[word] & mask] = word;
  }
  return (text) => {
    const found = new Set<string>();
    const look = (sum: number) => {
      for (let word = first[sum & mask]; word >= 0; word = next[word]) {
        if (sums[word] === (sum | 0) && isOneEditApart(text, words[word])) found.add(words[word]);
      }
    };
    const whole = sumOf(text);
    for (let dropped = -1; dropped < text.length; dropped++) {
      const rest = dropped < 0 ? whole : whole - mix(1, text.charCodeAt(dropped));
      look(rest);
      for (const added of ALPHABET) look(rest + added);
    }
    return [...found];
  };
}
