import type { Table } from '@emend/table';
import { grown, sharedBytes, sharedCopy } from '@emend/table/shared-memory';
import { countEdits } from '@emend/text';
import { NeighbourSearch } from './blocking';
import { CLASH, EQUAL, MISSING, type Pairs, STEPS_PER_NAT } from './pairs';
import type { Records } from './records';
import { SketchReader } from './sketches';
import { TermReader } from './terms';
import { BLANK } from './texts';

/** Below this likeness of whole records, a pair is not worth keeping. Unless the table is large, a record's nearest get more leeway. */
const MIN_LIKENESS = 0.25;
const NEAREST = 2;
const MIN_NEAREST_LIKENESS = 0.12;
/** An estimate is out by about 0.04, so this keeps nearly all that reach `MIN_LIKENESS`. */
const MIN_SKETCHED_LIKENESS = 0.2;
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
  /** Of the record in hand, of one of its texts, and of whatever they are compared with. */
  private readonly ownRecord: TermReader;
  private readonly ownText: TermReader;
  private readonly other: TermReader;
  private readonly likenesses: Float64Array;
  /** The pairs' bytes so far. */
  grades = new Uint8Array();
  gradeCount = 0;

  constructor(private readonly records: Records) {
    this.ownRecord = new TermReader(records);
    this.ownText = new TermReader(records);
    this.other = new TermReader(records);
    this.likenesses = new Float64Array(records.columns.length);
  }

  /** Gives its terms. */
  takeInHand(record: number): Uint32Array {
    const count = this.ownRecord.ofRecord(record);
    return this.ownRecord.terms.subarray(0, count);
  }

  /** Of the first `count` terms that `reader` has read, those that `among` has too. */
  private weigh({ terms }: TermReader, count: number, among: TermReader): number {
    const { termWeights } = this.records;
    let sum = 0;
    for (let at = 0; at < count; at++) if (among.has(terms[at])) sum += termWeights[terms[at]];
    return sum;
  }

  /** The cosine of their terms, whichever columns hold them. Unless `own` is a copy, it is the record in hand. */
  recordLikeness(own: number, record: number): number {
    const { recordWeights, originals } = this.records;
    if (originals[own] === originals[record]) return recordWeights[originals[own]] > 0 ? 1 : 0;
    const shared = this.weigh(this.other, this.other.ofRecord(record), this.ownRecord);
    return shared / Math.sqrt(recordWeights[own] * recordWeights[record]);
  }

  /** The cosine of their terms, or more if an edit or two explains the difference. */
  private textLikeness(a: number, b: number): number {
    if (a === b) return 1;
    const { starts, items } = this.records.letters;
    const edits = countEdits(items, starts[a], starts[a + 1], starts[b], starts[b + 1], MAX_EDITS);
    if (edits === 0) return 1;
    const length = Math.max(starts[a + 1] - starts[a], starts[b + 1] - starts[b]);
    const { ownText, other } = this;
    const weightA = this.weigh(ownText, ownText.ofText(a), ownText);
    const count = other.ofText(b);
    const shared = this.weigh(other, count, ownText);
    const weightB = shared > 0 ? this.weigh(other, count, other) : 1;
    const cosine = shared / Math.sqrt(weightA * weightB);
    const containment = shared / Math.min(weightA, weightB);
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
  grade(a: number, b: number, recordLikeness: number): void {
    const { cells, columns, surprises, textCounts } = this.records;
    const { likenesses } = this;
    const width = columns.length;
    for (let column = 0; column < width; column++) {
      const textA = cells[a * width + column];
      const textB = cells[b * width + column];
      likenesses[column] = textA === BLANK || textB === BLANK ? -1 : this.textLikeness(textA, textB);
    }
    this.grades = grown(this.grades, this.gradeCount + width + 2, true);
    const { grades } = this;
    let surprise = 0;
    for (let column = 0; column < width; column++) {
      let likeness = likenesses[column];
      if (likeness < 0) {
        grades[this.gradeCount++] = MISSING;
        continue;
      }
      if (likeness < UNLIKE && this.isMisplaced(a, b, column)) likeness = MISPLACED;
      const textA = cells[a * width + column];
      const textB = cells[b * width + column];
      surprise += likeness * Math.min(surprises[textA], surprises[textB]);
      // An edit makes a new value, so two values that both recur are meant to differ.
      const isClash = likeness < CLOSE || (likeness < 1 && textCounts[textA] > 1 && textCounts[textB] > 1);
      grades[this.gradeCount++] = Math.round(likeness * EQUAL) + (isClash ? CLASH : 0);
    }
    grades[this.gradeCount++] = Math.round(recordLikeness * EQUAL);
    grades[this.gradeCount++] = Math.min(255, Math.round(surprise * STEPS_PER_NAT));
  }
}

/** Compares each record of a stretch with its neighbours, and a copy only with its original. A pair may come twice. */
export function compareStretch(_: Table, input: { records: Records; from: number; to: number }): Pairs {
  const { records, from, to } = input;
  const search = new NeighbourSearch(records);
  const comparer = new Comparer(records);
  const { recordWeights } = records;
  const sketches = records.sketches && new SketchReader(records.sketches, records.termWeights);
  const [firsts, seconds]: number[][] = [[], []];
  for (let record = from; record < to; record++) {
    const original = records.originals[record];
    const terms = comparer.takeInHand(record);
    let neighbours = original === record ? search.neighboursOf(record, terms) : [original];
    if (sketches && original === record && neighbours.length > 0) {
      sketches.takeInHand(record, terms);
      neighbours = neighbours.filter(
        (other) =>
          sketches.sharedWith(other) >=
          MIN_SKETCHED_LIKENESS * Math.sqrt(recordWeights[record] * recordWeights[other]),
      );
    }
    for (let rank = 0; rank < neighbours.length; rank++) {
      const first = Math.min(record, neighbours[rank]);
      const second = Math.max(record, neighbours[rank]);
      const likeness = comparer.recordLikeness(record, neighbours[rank]);
      if (likeness < (rank < NEAREST && !sketches ? MIN_NEAREST_LIKENESS : MIN_LIKENESS)) continue;
      firsts.push(first);
      seconds.push(second);
      comparer.grade(first, second, likeness);
    }
  }
  const bytes = sharedBytes(comparer.gradeCount);
  bytes.set(comparer.grades.subarray(0, bytes.length));
  return {
    width: records.columns.length,
    firsts: sharedCopy(firsts),
    seconds: sharedCopy(seconds),
    grades: bytes,
  };
}
