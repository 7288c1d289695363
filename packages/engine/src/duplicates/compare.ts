import type { Table } from '@emend/table';
import { sharedBytes, sharedCopy } from '@emend/table/shared-memory';
import { countEdits } from '@emend/text';
import { NeighbourSearch } from './blocking';
import type { Lists } from './lists';
import { CLASH, EQUAL, MISSING, type Pairs, STEPS_PER_NAT } from './pairs';
import type { Records } from './records';
import { BLANK } from './texts';

/** Below this likeness of whole records, a pair is not worth keeping. A record's nearest get more leeway. */
const MIN_LIKENESS = 0.25;
const NEAREST = 2;
const MIN_NEAREST_LIKENESS = 0.12;
const MAX_EDITS = 2;
/** An edit costs this many letters' worth of likeness. */
const EDIT_COST = 2;
/** How far a text is forgiven for being only a part of the other. */
const CONTAINMENT = 0.3;
/** Above this, one text may be a misspelling of the other. */
const CLOSE = 0.76;
const UNLIKE = 0.5;
/** The likeness of a value that the other row has in the wrong column. */
const MISPLACED = 0.85;
/** How many columns away it is looked for. */
const MISPLACED_REACH = 10;

/** Compares two records, as a whole and column by column. */
class Comparer {
  private readonly marks: Uint32Array;
  private mark = 0;
  private readonly likenesses: Float64Array;

  constructor(private readonly records: Records) {
    this.marks = new Uint32Array(records.termWeights.length);
    this.likenesses = new Float64Array(records.columns.length);
  }

  private sharedWeight({ starts, items }: Lists, a: number, b: number): number {
    const { marks } = this;
    const { termWeights } = this.records;
    const mark = ++this.mark;
    for (let at = starts[a]; at < starts[a + 1]; at++) marks[items[at]] = mark;
    let sum = 0;
    for (let at = starts[b]; at < starts[b + 1]; at++)
      if (marks[items[at]] === mark) sum += termWeights[items[at]];
    return sum;
  }

  /** The cosine of their terms, whichever columns hold them. */
  recordLikeness(a: number, b: number): number {
    const { recordTerms, recordWeights, originals } = this.records;
    if (originals[a] === originals[b]) return recordWeights[originals[a]] > 0 ? 1 : 0;
    return this.sharedWeight(recordTerms, a, b) / Math.sqrt(recordWeights[a] * recordWeights[b]);
  }

  /** The cosine of their terms, or more if an edit or two explains the difference. */
  private textLikeness(a: number, b: number): number {
    if (a === b) return 1;
    const { letters, textTerms, textWeights } = this.records;
    const { starts, items } = letters;
    const edits = countEdits(items, starts[a], starts[a + 1], starts[b], starts[b + 1], MAX_EDITS);
    if (edits === 0) return 1;
    const length = Math.max(starts[a + 1] - starts[a], starts[b + 1] - starts[b]);
    const shared = this.sharedWeight(textTerms, a, b);
    const cosine = shared / Math.sqrt(textWeights[a] * textWeights[b]);
    const containment = shared / Math.min(textWeights[a], textWeights[b]);
    const byEdits = edits > MAX_EDITS ? 0 : 1 - (EDIT_COST * edits) / length;
    return Math.min(1 - 1 / EQUAL, Math.max(cosine + CONTAINMENT * (containment - cosine), byEdits));
  }

  /** Whether either record has the other's text for this column in another column, where they also differ. */
  private isMisplaced(a: number, b: number, column: number): boolean {
    const { cells, columns } = this.records;
    const startA = a * columns.length;
    const startB = b * columns.length;
    const end = Math.min(columns.length, column + MISPLACED_REACH + 1);
    for (let other = Math.max(0, column - MISPLACED_REACH); other < end; other++) {
      const isCrossed =
        cells[startA + column] === cells[startB + other] || cells[startB + column] === cells[startA + other];
      if (isCrossed && this.likenesses[other] < UNLIKE) return true;
    }
    return false;
  }

  /** Adds the pair's bytes to `grades`. */
  grade(a: number, b: number, recordLikeness: number, grades: number[]): void {
    const { cells, columns, surprises, textCounts } = this.records;
    const { likenesses } = this;
    const width = columns.length;
    for (let column = 0; column < width; column++) {
      const textA = cells[a * width + column];
      const textB = cells[b * width + column];
      likenesses[column] = textA === BLANK || textB === BLANK ? -1 : this.textLikeness(textA, textB);
    }
    let surprise = 0;
    for (let column = 0; column < width; column++) {
      let likeness = likenesses[column];
      if (likeness < 0) {
        grades.push(MISSING);
        continue;
      }
      if (likeness < UNLIKE && this.isMisplaced(a, b, column)) likeness = MISPLACED;
      const textA = cells[a * width + column];
      const textB = cells[b * width + column];
      surprise += likeness * Math.min(surprises[textA], surprises[textB]);
      // An edit makes a new value, so two values that both recur are meant to differ.
      const isClash = likeness < CLOSE || (likeness < 1 && textCounts[textA] > 1 && textCounts[textB] > 1);
      grades.push(Math.round(likeness * EQUAL) + (isClash ? CLASH : 0));
    }
    grades.push(Math.round(recordLikeness * EQUAL), Math.min(255, Math.round(surprise * STEPS_PER_NAT)));
  }
}

/** Compares each record of a stretch with its neighbours, and a copy only with its original. A pair may come twice. */
export function compareStretch(_: Table, input: { records: Records; from: number; to: number }): Pairs {
  const { records, from, to } = input;
  const search = new NeighbourSearch(records);
  const comparer = new Comparer(records);
  const [firsts, seconds, grades]: number[][] = [[], [], []];
  for (let record = from; record < to; record++) {
    const original = records.originals[record];
    const neighbours = original === record ? search.neighboursOf(record) : [original];
    for (let rank = 0; rank < neighbours.length; rank++) {
      const first = Math.min(record, neighbours[rank]);
      const second = Math.max(record, neighbours[rank]);
      const likeness = comparer.recordLikeness(first, second);
      if (likeness < (rank < NEAREST ? MIN_NEAREST_LIKENESS : MIN_LIKENESS)) continue;
      firsts.push(first);
      seconds.push(second);
      comparer.grade(first, second, likeness, grades);
    }
  }
  const bytes = sharedBytes(grades.length);
  bytes.set(grades);
  return {
    width: records.columns.length,
    firsts: sharedCopy(firsts),
    seconds: sharedCopy(seconds),
    grades: bytes,
  };
}
