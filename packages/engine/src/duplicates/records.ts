import { sizesOf, type Table } from '@emend/table';
import { sharedFloats, sharedWords } from '@emend/table/shared-memory';
import { isLarge, searchBudget } from './budgets';
import type { Lists } from './lists';
import type { PlainColumn } from './plain-column';
import { emptySketches, type Sketches, sketch } from './sketches';
import { findTerms, TermReader, type Terms } from './terms';
import { type NumberedTexts, numberTexts } from './texts';

/** A table as the finder reads it, in shared memory. */
export interface Records extends Terms, Pick<NumberedTexts, 'columns' | 'rows' | 'cells'> {
  /** For each record, the first that has the same texts. The others are its copies, and hold no terms. */
  readonly originals: Uint32Array;
  /** For each text: how surprising its words are, in nats. */
  readonly surprises: Float32Array;
  /** For each text: the cells that hold it. */
  readonly textCounts: Uint32Array;
  /** For each record: the sum of its terms' weights. */
  readonly recordWeights: Float32Array;
  /** For each term that a search may look up: the records that hold it. Most entries would be of terms too common for that. */
  readonly holders: Lists;
  /** For each term: its inverse document frequency. */
  readonly termWeights: Float32Array;
  /** Only of a table that `isLarge`. */
  readonly sketches: Sketches | undefined;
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

function weighTerms(reader: TermReader, originals: Uint32Array, termCount: number, isSketched: boolean) {
  const sizes = new Uint32Array(termCount);
  let [distinct, termsInAll] = [0, 0];
  for (let record = 0; record < originals.length; record++) {
    if (originals[record] !== record) continue;
    distinct++;
    const count = reader.ofRecord(record);
    const { terms } = reader;
    for (let at = 0; at < count; at++) sizes[terms[at]]++;
    termsInAll += count;
  }
  const budget = searchBudget(originals.length);
  const termWeights = sharedFloats(termCount);
  const starts = sharedWords(termCount + 1);
  for (let term = 0; term < termCount; term++) {
    termWeights[term] = Math.log(1 + distinct / sizes[term]);
    if (sizes[term] < 2 || sizes[term] > budget) sizes[term] = 0;
    starts[term + 1] = starts[term] + sizes[term];
  }
  const items = sharedWords(starts[termCount]);
  const recordWeights = sharedFloats(originals.length);
  const sketches = isSketched ? emptySketches(originals.length, termsInAll / distinct) : undefined;
  for (let record = 0; record < originals.length; record++) {
    const count = originals[record] === record ? reader.ofRecord(record) : 0;
    const { terms } = reader;
    if (sketches) sketch(sketches, record, terms.subarray(0, count));
    let sum = 0;
    for (let at = 0; at < count; at++) {
      const term = terms[at];
      sum += termWeights[term];
      if (sizes[term] > 0) items[starts[term + 1] - sizes[term]--] = record;
    }
    recordWeights[record] = sum;
  }
  return { termWeights, recordWeights, sketches, holders: { starts, items } };
}

function surprisesOf({ starts, items }: Lists, termWeights: Float32Array): Float32Array {
  const surprises = sharedFloats(starts.length - 1);
  for (let text = 0; text < surprises.length; text++) {
    // Less the whole, if that is not its one word.
    const end = starts[text + 1] - Number(starts[text + 1] - starts[text] > 1);
    for (let at = starts[text]; at < end; at++) surprises[text] += termWeights[items[at]];
  }
  return surprises;
}

/** O(characters), after sorting the rows. */
export function indexRecords(
  table: Table,
  { plain }: { plain: readonly (PlainColumn | undefined)[] },
): Records {
  const texts = numberTexts(table, plain);
  const { columns, rows, cells } = texts;
  const originals = findOriginals(cells, rows.length, columns.length);
  const terms = findTerms(
    texts,
    columns.reduce((sum, column) => sum + (plain[column]?.bytes.length ?? 0), 0),
  );
  const weighed = weighTerms(
    new TermReader({ ...terms, columns, cells }),
    originals,
    terms.termCount,
    isLarge(rows.length, columns.length),
  );
  return {
    ...terms,
    ...weighed,
    columns,
    rows,
    cells,
    originals,
    surprises: surprisesOf(terms.words, weighed.termWeights),
    textCounts: sizesOf({ of: cells, count: texts.textCount }, sharedWords),
  };
}
