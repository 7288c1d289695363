import { grown, sharedCopy, sharedWords } from '@emend/table/shared-memory';
import { mix } from '@emend/text';
import type { Lists } from './lists';
import { SPACE } from './plain-column';
import type { NumberedTexts } from './texts';

/**
 * The terms of a table's texts, which are numbered from 0: three letters, a word, or a whole text. Trigrams run across
 * spaces, and so does the whole text, so that a lost or stray space costs little.
 */
export interface Terms {
  readonly termCount: number;
  /** For each text: its letters, without spaces. Its trigrams are read from these, as lists would take twice the room. */
  readonly letters: Lists<Uint16Array>;
  /** By `trigramOf`. */
  readonly trigramTerms: Uint32Array;
  /** For each text: its words and then, if it has several, the whole. */
  readonly words: Lists;
}

const EDGE = 1;
const TRIGRAM_SLOTS = 2 ** 21;
const [FNV_START, FNV_PRIME] = [0x811c9dc5 | 0, 0x01000193];

/** Each trigram of ASCII has a slot of its own. Of other scripts' a few share one, and so count as the same. */
const trigramOf = (before: number, letter: number, after: number) =>
  (Math.imul(before * 131 + letter, 131) + after) & 0x1fffff;

/** Replaces hashes by their numbers in order of appearance, from `first` on, and gives the next number. */
function numberHashes(hashes: Uint32Array, first: number): number {
  // Open addressing: a hash, then its number plus one. A `Map` takes several times as long.
  let slots = new Uint32Array(1024);
  const slotFor = (hash: number) => {
    let at = (hash << 1) & (slots.length - 1);
    while (slots[at + 1] !== 0 && slots[at] !== hash) at = (at + 2) & (slots.length - 1);
    return at;
  };
  let size = 0;
  for (let place = 0; place < hashes.length; place++) {
    if (3 * size > slots.length) {
      const old = slots;
      slots = new Uint32Array(4 * old.length);
      for (let from = 0; from < old.length; from += 2) {
        if (old[from + 1] === 0) continue;
        const to = slotFor(old[from]);
        slots[to] = old[from];
        slots[to + 1] = old[from + 1];
      }
    }
    const at = slotFor(hashes[place]);
    slots[at] = hashes[place];
    slots[at + 1] ||= ++size;
    hashes[place] = first + slots[at + 1] - 1;
  }
  return first + size;
}

function numberTrigrams({ starts, items }: Terms['letters']) {
  const trigramTerms = sharedWords(TRIGRAM_SLOTS);
  // Term 0 is none.
  let count = 1;
  for (let text = 0; text + 1 < starts.length; text++) {
    for (let at = starts[text], end = starts[text + 1], before = EDGE; at < end; before = items[at++])
      trigramTerms[trigramOf(before, items[at], at + 1 < end ? items[at + 1] : EDGE)] ||= count++;
  }
  return { trigramTerms, count };
}

/** `mostLetters` is at least as many as the texts have. */
export function findTerms({ textCount, textAt }: NumberedTexts, mostLetters: number): Terms {
  const letters = {
    starts: sharedWords(textCount + 1),
    items: new Uint16Array(new SharedArrayBuffer(2 * mostLetters)),
  };
  const wordStarts = sharedWords(textCount + 1);
  let words = new Uint32Array();
  let [letterCount, wordCount] = [0, 0];
  for (let number = 0; number < textCount; number++) {
    const text = textAt(number);
    words = grown(words, wordCount + text.length + 1, true);
    let word = FNV_START;
    let whole = FNV_START;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit === SPACE) {
        words[wordCount++] = mix(word, 0);
        word = FNV_START;
        continue;
      }
      letters.items[letterCount++] = unit;
      word = Math.imul(word ^ unit, FNV_PRIME);
      whole = Math.imul(whole ^ unit, FNV_PRIME);
    }
    if (wordCount > wordStarts[number]) words[wordCount++] = mix(word, 0);
    if (text !== '') words[wordCount++] = mix(whole, 0);
    letters.starts[number + 1] = letterCount;
    wordStarts[number + 1] = wordCount;
  }
  const { trigramTerms, count } = numberTrigrams(letters);
  const items = sharedCopy(words.subarray(0, wordCount));
  return {
    termCount: numberHashes(items, count),
    letters,
    trigramTerms,
    words: { starts: wordStarts, items },
  };
}

/** Reads the distinct terms of one text or one record after another. */
export class TermReader {
  /** Those last read, as far as the count that was returned. */
  terms = new Uint32Array(1024);
  private readonly marks: Int32Array;
  private mark = 0;

  private readonly letterStarts: Uint32Array;
  private readonly letters: Uint16Array;
  private readonly wordStarts: Uint32Array;
  private readonly words: Uint32Array;
  private readonly trigramTerms: Uint32Array;
  private readonly cells: Uint32Array;
  private readonly width: number;

  constructor(source: Terms & Pick<NumberedTexts, 'cells' | 'columns'>) {
    this.marks = new Int32Array(source.termCount);
    ({ starts: this.letterStarts, items: this.letters } = source.letters);
    ({ starts: this.wordStarts, items: this.words } = source.words);
    this.trigramTerms = source.trigramTerms;
    this.cells = source.cells;
    this.width = source.columns.length;
  }

  /** Whether it is among those last read. */
  has(term: number): boolean {
    return this.marks[term] === this.mark;
  }

  ofText(text: number): number {
    this.mark++;
    return this.append(text, 0);
  }

  /** Whichever of its cells hold them. */
  ofRecord(record: number): number {
    const { cells, width } = this;
    this.mark++;
    let count = 0;
    for (let cell = record * width, end = cell + width; cell < end; cell++)
      count = this.append(cells[cell], count);
    return count;
  }

  private append(text: number, from: number): number {
    const { letterStarts, letters, wordStarts, words, trigramTerms } = this;
    const start = letterStarts[text];
    const end = letterStarts[text + 1];
    // It has no more words than letters.
    const most = from + 2 * (end - start) + 2;
    if (most > this.terms.length) this.terms = grown(this.terms, most, true);
    const { terms, marks, mark } = this;
    let count = from;
    for (let at = wordStarts[text], last = wordStarts[text + 1]; at < last; at++) {
      const term = words[at];
      terms[count] = term;
      // Adds 1 unless it is marked. Marks only grow.
      count += (marks[term] - mark) >>> 31;
      marks[term] = mark;
    }
    for (let at = start, before = EDGE; at < end; before = letters[at++]) {
      const term = trigramTerms[trigramOf(before, letters[at], at + 1 < end ? letters[at + 1] : EDGE)];
      terms[count] = term;
      count += (marks[term] - mark) >>> 31;
      marks[term] = mark;
    }
    return count;
  }
}
