import { Texts } from '@emend/table';
import { isDigit, isLetter, typoOf } from '@emend/text';
import { type DeletionIndex, indexDeletions, mayHaveNear, nearCodes } from '../text/deletion-index';

export interface WordFix {
  readonly text: string;
  /** The log of how many times as frequent the new word is as the one it replaces. */
  readonly gain: number;
  readonly length: number;
}

const SEPARATORS = /([^\p{L}\p{N}]+)/u;
const REST_OF_WORD = /[\p{L}\p{N}]+/uy;
const LETTER = /\p{L}/u;
/** Longer text has too many rare words for any one to stand out. */
const MAX_TEXT_LENGTH = 80;
const MAX_VALUES_READ = 20_000;
const MIN_COMMON_COUNT = 3;
const MAX_RARE_COUNT = 4;
const DOMINANCE = 3;
const MAX_REMEMBERED = 100_000;

/** The words of a column's distinct values, so that "Acme Tradnig" can be mended though no other row names Acme. */
export class Vocabulary {
  private readonly counts = new Map<string, number>();
  private readonly common: string[];
  private readonly index: DeletionIndex;
  /** What each word met so far is a near miss of. Null if nothing. */
  private readonly fixes = new Map<string, WordFix | null>();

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
  }

  /** Of the column's values that have several words. */
  countOf(word: string): number {
    return this.counts.get(word) ?? 0;
  }

  /** The common word that a rare one is most likely a typo of. */
  mendWord(word: string): WordFix | undefined {
    const count = this.countOf(word);
    if (count > MAX_RARE_COUNT) return undefined;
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

  /** Most rare words are near none, and need not even be cut out of their text. The rest come again and again. */
  private mendWordAt(text: string, start: number, end: number): WordFix | null {
    if (!mayHaveNear(this.index, text, start, end)) return null;
    const word = text.slice(start, end);
    let fix = this.fixes.get(word);
    if (fix === undefined) {
      fix = this.mendWord(word) ?? null;
      if (this.fixes.size < MAX_REMEMBERED) this.fixes.set(word, fix);
    }
    return fix;
  }

  /** The text with its most suspicious word replaced, if it has several words and one is a near miss. */
  mend(text: string): WordFix | undefined {
    if (this.common.length === 0 || !mayHaveWords(text)) return undefined;
    let best: WordFix | undefined;
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = endOfWord(text, start);
      const fix =
        end - start > 1 && end - start < text.length ? this.mendWordAt(text, start, end) : undefined;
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

function endOfWord(text: string, start: number): number {
  for (let at = start; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 127) {
      REST_OF_WORD.lastIndex = at;
      return REST_OF_WORD.test(text) ? REST_OF_WORD.lastIndex : at;
    }
    if (!isDigit(unit) && !isLetter(unit)) return at;
  }
  return text.length;
}

/** Words and what separates them, in turn. Nothing for a value of one word, which is compared as a whole. */
function partsOf(text: string): string[] {
  const parts = mayHaveWords(text) ? text.split(SEPARATORS) : [];
  return parts.length > 1 ? parts : [];
}
