import { type DeletionIndex, indexDeletions, nearCodes } from '../text/deletion-index';
import { typoOf } from '../text/typo';

export interface WordFix {
  readonly text: string;
  /** The log of how many times as frequent the new word is as the one it replaces. */
  readonly gain: number;
  readonly length: number;
}

const SEPARATORS = /([^\p{L}\p{N}]+)/u;
const LETTER = /\p{L}/u;
/** Longer text has too many rare words for any one to stand out. */
const MAX_TEXT_LENGTH = 80;
const MAX_VALUES_READ = 20_000;
const MIN_COMMON_COUNT = 3;
const MAX_RARE_COUNT = 4;
const DOMINANCE = 3;

/** The words of a column's distinct values, so that "Acme Tradnig" can be mended though no other row names Acme. */
export class Vocabulary {
  private readonly counts = new Map<string, number>();
  private readonly common: string[];
  private readonly index: DeletionIndex;
  private readonly nearest = new Map<string, string | null>();

  constructor(values: readonly string[]) {
    const stride = Math.ceil(values.length / MAX_VALUES_READ);
    for (let code = 0; code < values.length; code += stride) {
      const parts = partsOf(values[code]);
      for (let at = 0; at < parts.length; at += 2) this.counts.set(parts[at], this.countOf(parts[at]) + 1);
    }
    this.common = [...this.counts.keys()]
      .filter((word) => this.countOf(word) >= MIN_COMMON_COUNT && word.length > 1 && LETTER.test(word))
      .sort((a, b) => this.countOf(b) - this.countOf(a));
    this.index = indexDeletions(this.common, [...this.common.keys()]);
  }

  private countOf(word: string): number {
    return this.counts.get(word) ?? 0;
  }

  /** The common word that a rare one is most likely a typo of. */
  private nearestTo(word: string): string | null {
    let best = this.nearest.get(word);
    if (best !== undefined) return best;
    best = null;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (const code of nearCodes(this.index, word)) {
      const other = this.common[code];
      const typo = this.countOf(other) >= DOMINANCE * this.countOf(word) ? typoOf(other, word) : undefined;
      const score =
        typo && !typo.onlyDigits ? typo.logP + Math.log(this.countOf(other)) : Number.NEGATIVE_INFINITY;
      if (score > bestScore) [best, bestScore] = [other, score];
    }
    if (this.nearest.size < MAX_VALUES_READ) this.nearest.set(word, best);
    return best;
  }

  /** The text with its most suspicious word replaced, if it has several words and one is a near miss. */
  mend(text: string): WordFix | undefined {
    let best: WordFix | undefined;
    const parts = this.common.length > 0 ? partsOf(text) : [];
    for (let at = 0; at < parts.length; at += 2) {
      const count = this.countOf(parts[at]);
      const meant = count <= MAX_RARE_COUNT && parts[at].length > 1 ? this.nearestTo(parts[at]) : null;
      if (meant === null) continue;
      const gain = Math.log(this.countOf(meant) / Math.max(1, count));
      if (gain > (best?.gain ?? 0))
        best = { text: parts.with(at, meant).join(''), gain, length: meant.length };
    }
    return best;
  }
}

/** Words and what separates them, in turn. Nothing for a value of one word, which is compared as a whole. */
function partsOf(text: string): string[] {
  const parts = text.length <= MAX_TEXT_LENGTH && LETTER.test(text) ? text.split(SEPARATORS) : [];
  return parts.length > 1 ? parts : [];
}
