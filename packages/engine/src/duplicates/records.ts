import type { Table } from '@emend/table';
import { sizesOf } from '@emend/table';
import { sharedFloats, sharedWords } from '@emend/table/shared-memory';
import { hashOf, mix } from '@emend/text';
import { buildLists, invert, type Lists } from './lists';
import { BLANK, readTexts, type Texts } from './texts';

/** A table as the finder reads it, in shared memory. A term is a word, three letters, or a whole text. */
export interface Records extends Omit<Texts, 'texts'> {
  /** For each record, the first that has the same texts. The others are its copies. */
  readonly originals: Uint32Array;
  /** For each text: its letters, without spaces. */
  readonly letters: Lists;
  readonly textTerms: Lists;
  /** For each text: the sum of its terms' weights. */
  readonly textWeights: Float32Array;
  /** For each text: how surprising its words are, in nats. */
  readonly surprises: Float32Array;
  /** For each text: the cells that hold it. */
  readonly textCounts: Uint32Array;
  /** For each record: the terms of all its cells. A copy has none. */
  readonly recordTerms: Lists;
  readonly recordWeights: Float32Array;
  /** For each term: the records that hold it. */
  readonly holders: Lists;
  /** For each term: its inverse document frequency. */
  readonly termWeights: Float32Array;
}

const EDGE = 1;
const SPACE = 32;

/** Numbers 32-bit hashes in order of appearance, by open addressing: a `Map` takes several times as long. */
class Vocabulary {
  size = 0;
  /** A hash, then its number plus one. */
  private slots = new Int32Array(1024);

  numberOf(hash: number): number {
    if (this.size * 4 > this.slots.length) this.grow();
    const at = this.slotFor(hash);
    this.slots[at] = hash;
    this.slots[at + 1] ||= ++this.size;
    return this.slots[at + 1] - 1;
  }

  private slotFor(hash: number): number {
    const { slots } = this;
    let at = (hash << 1) & (slots.length - 1);
    while (slots[at + 1] !== 0 && slots[at] !== hash) at = (at + 2) & (slots.length - 1);
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.slotFor(old[from]);
      this.slots[to] = old[from];
      this.slots[to + 1] = old[from + 1];
    }
  }
}

/** Trigrams run across spaces, and so does the whole text, so that a lost or stray space costs little. */
function termsOf(texts: readonly string[], letters: Lists, vocabulary: Vocabulary): Lists {
  const lastText: number[] = [];
  return buildLists(texts.length, (text, add) => {
    if (text === BLANK) return;
    const addOnce = (hash: number) => {
      const term = vocabulary.numberOf(hash);
      if (lastText[term] !== text) add(term);
      lastText[term] = text;
    };
    const words = texts[text].split(' ');
    for (const word of words) addOnce(hashOf(word));
    if (words.length > 1) addOnce(hashOf(words.join('')));
    const start = letters.starts[text];
    const end = letters.starts[text + 1];
    for (let at = start; at < end; at++) {
      const before = at > start ? letters.items[at - 1] : EDGE;
      const after = at + 1 < end ? letters.items[at + 1] : EDGE;
      addOnce(mix(mix(mix(0, before), letters.items[at]), after));
    }
  });
}

function findOriginals(cells: Uint32Array, count: number, width: number): Uint32Array {
  const originals = sharedWords(count);
  for (let record = 1; record < count; record++) {
    let column = 0;
    while (column < width && cells[record * width + column] === cells[(record - 1) * width + column])
      column++;
    originals[record] = column === width ? originals[record - 1] : record;
  }
  return originals;
}

function sumsOf({ starts, items }: Lists, weights: Float32Array): Float32Array {
  const sums = sharedFloats(starts.length - 1);
  for (let index = 0; index < sums.length; index++) {
    for (let at = starts[index]; at < starts[index + 1]; at++) sums[index] += weights[items[at]];
  }
  return sums;
}

/** O(characters), after sorting the texts and the rows. */
export function indexRecords(table: Table, input: { ignoredColumns: readonly number[] }): Records {
  const { texts, columns, rows, cells } = readTexts(table, input.ignoredColumns);
  const width = columns.length;
  const originals = findOriginals(cells, rows.length, width);
  const letters = buildLists(texts.length, (number, add) => {
    const text = texts[number];
    for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) !== SPACE) add(text.charCodeAt(at));
  });
  const vocabulary = new Vocabulary();
  const textTerms = termsOf(texts, letters, vocabulary);
  const lastRecord = new Int32Array(vocabulary.size).fill(-1);
  const recordTerms = buildLists(rows.length, (record, add) => {
    if (originals[record] !== record) return;
    for (let cell = record * width; cell < (record + 1) * width; cell++) {
      for (let at = textTerms.starts[cells[cell]]; at < textTerms.starts[cells[cell] + 1]; at++) {
        const term = textTerms.items[at];
        if (lastRecord[term] !== record) add(term);
        lastRecord[term] = record;
      }
    }
  });
  const holders = invert(recordTerms, vocabulary.size);
  const distinct = originals.reduce((count, original, record) => count + Number(original === record), 0);
  const termWeights = sharedFloats(vocabulary.size);
  for (let term = 0; term < vocabulary.size; term++) {
    termWeights[term] = Math.log(1 + distinct / (holders.starts[term + 1] - holders.starts[term]));
  }
  const surprises = sharedFloats(texts.length);
  for (let text = BLANK + 1; text < texts.length; text++) {
    for (const word of texts[text].split(' '))
      surprises[text] += termWeights[vocabulary.numberOf(hashOf(word))];
  }
  return {
    columns,
    rows,
    cells,
    originals,
    letters,
    textTerms,
    textWeights: sumsOf(textTerms, termWeights),
    surprises,
    textCounts: sizesOf({ of: cells, count: texts.length }, sharedWords),
    recordTerms,
    recordWeights: sumsOf(recordTerms, termWeights),
    holders,
    termWeights,
  };
}
