import { rowsWith, sortByGroup, type Texts } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import { figure, hashOf, mix } from '@emend/text';
import { FixError } from './fix';
import { type Similarity, spellingKeyer } from './spelling-keys';
import { partByCase } from './telling-case';
import { TypoLeaders } from './typo-leaders';

/** Different values, and how many cells hold each. Those that none holds are passed over. */
export interface Spellings {
  readonly texts: Texts;
  readonly counts: Uint32Array;
}

/** Groups of spellings of what may be one value, end to end: those with most cells first, and in each the commonest. */
export interface Clusters extends Spellings {
  /** A group runs from its start to the next one's. There is one more than there are groups. */
  readonly starts: Uint32Array;
  /** False if so many values were nearly alike that some were not compared. */
  readonly isComplete: boolean;
}

const MAX_VALUES = 2_000_000;
/** Longer text is prose, not a name with spellings. */
const MAX_LENGTH = 200;

/** The places of `scores`, which are whole numbers below 2³², highest first and otherwise in order. */
function highestFirst(scores: ArrayLike<number>): Uint32Array {
  const { length } = scores;
  const keys = new Float64Array(length).map((_, at) => (2 ** 32 - scores[at]) * length + at).sort();
  return new Uint32Array(length).map((_, at) => keys[at] % length);
}

/** Of two that are as common, the one without stray spaces is the better one to keep. */
async function commonestFirst({ texts, counts }: Spellings): Promise<Uint32Array> {
  const total = counts.reduce((sum, count) => sum + Math.sign(count), 0);
  if (total > MAX_VALUES) {
    throw new FixError(
      `Spellings can be compared among at most ${figure(MAX_VALUES)} different values, and here are ${figure(total)}. Narrow the view first.`,
    );
  }
  const [codes, scores] = [new Uint32Array(total), new Uint32Array(total)];
  let count = 0;
  await inTurns(0, counts.length, (from, to) => {
    for (let code = from; code < to; code++) {
      if (counts[code] === 0) continue;
      const value = texts.at(code);
      if (value.length > MAX_LENGTH) continue;
      codes[count] = code;
      scores[count++] = 2 * counts[code] + Number(value === value.trim());
    }
  });
  return highestFirst(scores.subarray(0, count)).map((at) => codes[at]);
}

/** A second hash, which with `hashOf` makes 64 bits. */
function otherHashOf(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Gives each key the first that is the same, as told by 64 bits of hashes: millions of lasting strings cost too much. */
class SameLeaders {
  private readonly slots: Int32Array;
  private readonly hashes: Int32Array;
  private count = 0;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 1))).fill(-1);
    this.hashes = new Int32Array(2 * capacity);
  }

  /** Returns its leader. */
  add(key: string): number {
    const { slots, hashes } = this;
    const [one, other] = [hashOf(key), otherHashOf(key)];
    let slot = one & (slots.length - 1);
    while (slots[slot] >= 0 && (hashes[2 * slots[slot]] !== one || hashes[2 * slots[slot] + 1] !== other))
      slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) slots[slot] = this.count;
    hashes[2 * this.count] = one;
    hashes[2 * this.count++ + 1] = other;
    return slots[slot];
  }
}

/** The spellings that have something to compare, and for each the place among them of the first in its group. */
async function findLeaders(spellings: Spellings, similarity: Similarity) {
  const codes = await commonestFirst(spellings);
  const keyOf = spellingKeyer(similarity);
  const slips = ['oneSlip', 'twoSlips'].indexOf(similarity) + 1;
  const same = new SameLeaders(codes.length);
  const near = slips > 0 ? new TypoLeaders(codes.length, slips) : undefined;
  const leaders = new Uint32Array(near ? 0 : codes.length);
  let count = 0;
  await inTurns(0, codes.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const { key, signs } = keyOf(spellings.texts.at(codes[at]));
      if (key === '') continue;
      if (near) near.add(key, same.add(signs));
      else leaders[count] = same.add(`${signs}/${key}`);
      codes[count++] = codes[at];
    }
  });
  return { codes, ...(near ? await near.find() : { leaders: leaders.subarray(0, count), isComplete: true }) };
}

/** The groups of similar values. Values whose numbers, symbols or marks differ are never alike. */
export async function clusterValues(spellings: Spellings, similarity: Similarity): Promise<Clusters> {
  const { texts, counts } = spellings;
  const { codes, leaders, isComplete } = await findLeaders(spellings, similarity);
  const groups = sortByGroup({ of: leaders, count: leaders.length });
  const members = new Uint32Array(leaders.length);
  const [ends, cells] = [[0], [] as number[]];
  await inTurns(0, leaders.length, (from, to) => {
    for (let leader = from; leader < to; leader++) {
      if (groups.counts[leader] < 2) continue;
      const group = Array.from(rowsWith(groups, leader), (at) => codes[at]);
      for (const part of partByCase(group, (code) => texts.at(code))) {
        if (part.length < 2) continue;
        members.set(part, ends[cells.length]);
        ends.push(ends[cells.length] + part.length);
        cells.push(part.reduce((sum, code) => sum + counts[code], 0));
      }
    }
  });
  const sorted = new Uint32Array(ends[cells.length]);
  const starts = new Uint32Array(ends.length);
  highestFirst(cells).forEach((cluster, place) => {
    sorted.set(members.subarray(ends[cluster], ends[cluster + 1]), starts[place]);
    starts[place + 1] = starts[place] + ends[cluster + 1] - ends[cluster];
  });
  return { texts: texts.pick(sorted), counts: sorted.map((code) => counts[code]), starts, isComplete };
}
