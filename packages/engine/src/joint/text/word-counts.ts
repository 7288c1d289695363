import { sharedWords } from '@emend/table/shared-memory';
import { isLetter, mix } from '@emend/text';

/** How many values have each run of letters, hashed without collision checks. */
export type WordCounts = Uint32Array;

const MAX_SLOTS = 2 ** 20;

export const emptyWordCounts = (valueCount: number): WordCounts =>
  sharedWords(Math.min(MAX_SLOTS, 2 ** Math.ceil(Math.log2(valueCount))));

/** Steps through a text's runs of letters, without cutting them out. Any character beyond ASCII counts as a letter. */
export class WordCursor {
  start = 0;
  end = 0;
  hash = 0;

  /** Moves to the first word from `from` on. False if there is none. */
  seek(text: string, from: number): boolean {
    let start = from;
    let hash = 0;
    let at = from;
    for (; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit > 127 || isLetter(unit)) hash = mix(hash, unit);
      else if (at > start) break;
      else start++;
    }
    this.start = start;
    this.end = at;
    this.hash = hash >> 2;
    return at > start;
  }
}

const cursor = new WordCursor();

export function countWords(counts: WordCounts, text: string): void {
  for (let at = 0; cursor.seek(text, at); at = cursor.end) counts[cursor.hash & (counts.length - 1)]++;
}

/** Of the first word in `text`. Never too low. */
export const countOfWord = (counts: WordCounts, text: string): number =>
  cursor.seek(text, 0) ? counts[cursor.hash & (counts.length - 1)] : 0;
