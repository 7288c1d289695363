import { countOfWord, type WordCounts, WordCursor } from '../text/word-counts';
import type { Vocabulary } from './vocabulary';

const MIN_COUNT = 3;
/** Even a common word's likeliest typo is rarer than this, beside it. */
const MIN_SHARE_OF_NEAR_WORD = 1 / 30;
const SLOTS = 2 ** 17;

/** Tells the words that a long column has too often for them to be typos. */
export class UsualWords {
  private readonly cursor = new WordCursor();
  /** The hash of a word that was met lately, doubled, plus one if it is usual. */
  private readonly verdicts = new Int32Array(SLOTS);

  constructor(
    private readonly counts: WordCounts,
    private readonly vocabulary: Vocabulary,
  ) {}

  areAllIn(text: string): boolean {
    const { cursor, verdicts } = this;
    for (let at = 0; cursor.seek(text, at); at = cursor.end) {
      const { hash } = cursor;
      const slot = hash & (SLOTS - 1);
      if (verdicts[slot] >> 1 !== hash)
        verdicts[slot] = (hash << 1) | Number(this.isUsual(text.slice(cursor.start, cursor.end)));
      if ((verdicts[slot] & 1) === 0) return false;
    }
    return true;
  }

  private isUsual(word: string): boolean {
    const count = countOfWord(this.counts, word);
    if (count < MIN_COUNT) return false;
    const near = this.vocabulary.mendWord(word);
    return !near || count >= MIN_SHARE_OF_NEAR_WORD * countOfWord(this.counts, near.text);
  }
}
