import { Texts } from '@emend/table';
import { isDigit, isLetter, mix, typoOf } from '@emend/text';
import { type DeletionIndex, indexDeletions, nearCodes } from '../text/deletion-index';

export interface WordFix {
  readonly text: string;
  /** The log of how many times as frequent the new word is as the one it replaces. */
  readonly gain: number;
  readonly length: number;
}

const SEPARATORS = /([^\p{L}\p{N}]+)/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/uy;
/** No mix of digits' bits reaches it. */
const FIRST_LETTER = 64;
const LETTER = /\p{L}/u;
/** Longer text has too many rare words for any one to stand out. */
const MAX_TEXT_LENGTH = 80;
const MAX_VALUES_READ = 20_000;
const MIN_COMMON_COUNT = 3;
const MAX_RARE_COUNT = 4;
const DOMINANCE = 3;
const MEMO_BITS = 16;

/** The words of a column's distinct values, so that "Acme Tradnig" can be mended though no other row names Acme. */
export class Vocabulary {
  private readonly counts = new Map<string, number>();
  private readonly common: string[];
  private readonly index: DeletionIndex;
  /** The words met lately and what each is a near miss of, placed by one hash of the word and known by another. */
  private readonly hashes: Int32Array;
  private readonly fixes: (WordFix | undefined)[];

  constructor(values: Texts) {
    const stride = Math.ceil(values.length / MAX_VALUES_READ);
    for (let code = 0; code < values.length; code += stride) {
      const parts = partsOf(values.at(code));
      for (let at = 0; at < parts.length; at += 2) this.counts.set(parts[at], this.countOf(parts[at]) + 1);
    }
    this.common = [...this.counts.keys()]
      .filter((word) => this.countOf(word) >= MIN_COMMON_COUNT && word.length > 1 && LETTER.test(word))
      .sort((a, b) => this.countOf(b) - this.countOf(a));
    this.index = indexDeletions(new Texts(this.common), [...this.common.keys()]);
    this.hashes = new Int32Array(2 ** Math.min(MEMO_BITS, 34 - Math.clz32(this.counts.size)));
    this.fixes = new Array(this.hashes.length).fill(undefined);
  }

  /** Of the column's values that have several words. */
  countOf(word: string): number {
    return this.counts.get(word) ?? 0;
  }

  /** The common word that a rare one is most likely a typo of. */
  mendWord(word: string): WordFix | undefined {
    const count = this.countOf(word);
    if (count > MAX_RARE_COUNT || !LETTER.test(word)) return undefined;
    let best: string | undefined;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (const code of nearCodes(this.index, word)) {
      const other = this.common[code];
      const typo = this.countOf(other) >= DOMINANCE * count ? typoOf(other, word) : undefined;
      const score =
        typo && !typo.onlyDigits ? typo.logP + Math.log(this.countOf(other)) : Number.NEGATIVE_INFINITY;
      if (score > bestScore) [best, bestScore] = [other, score];
    }
    if (best === undefined) return undefined;
    return { text: best, gain: Math.log(this.countOf(best) / Math.max(1, count)), length: best.length };
  }

  /** The text with its most suspicious word replaced, if it has several words and one is a near miss. */
  mend(text: string): WordFix | undefined {
    const { hashes, fixes } = this;
    const { length } = text;
    if (this.common.length === 0 || length > MAX_TEXT_LENGTH) return undefined;
    let best: WordFix | undefined;
    for (let start = 0, end = 0; start < length; start = end + 1) {
      // The same words come again and again, and need not be cut out of their text.
      let place = 0;
      let hash = 0;
      let highest = 0;
      for (end = start; end < length; end++) {
        const unit = text.charCodeAt(end);
        if (unit > 127 ? !isInWord(text, end) : !isDigit(unit) && !isLetter(unit)) break;
        place = (Math.imul(place, 31) + unit) | 0;
        hash = mix(hash, unit);
        highest |= unit;
      }
      if (end - start < 2 || end - start === length || highest < FIRST_LETTER) continue;
      place = (Math.imul(place, 0x9e3779b1) >>> 16) & (hashes.length - 1);
      if (hashes[place] >> 1 !== hash >> 1) {
        fixes[place] = this.mendWord(text.slice(start, end));
        hashes[place] = fixes[place] ? hash | 1 : hash & ~1;
      }
      const fix = hashes[place] & 1 ? fixes[place] : undefined;
      if (fix && fix.gain > (best?.gain ?? 0))
        best = {
          text: text.slice(0, start) + fix.text + text.slice(end),
          gain: fix.gain,
          length: fix.length,
        };
    }
    return best;
  }
}

const mayHaveWords = (text: string) => text.length <= MAX_TEXT_LENGTH && LETTER.test(text);

/** From the second half of a surrogate pair, the pattern reads the whole pair. */
function isInWord(text: string, at: number): boolean {
  WORD_CHARACTER.lastIndex = at;
  return WORD_CHARACTER.test(text);
}

/** Words and what separates them, in turn. Nothing for a value of one word, which is compared as a whole. */
function partsOf(text: string): string[] {
  const parts = mayHaveWords(text) ? text.split(SEPARATORS) : [];
  return parts.length > 1 ? parts : [];
}
