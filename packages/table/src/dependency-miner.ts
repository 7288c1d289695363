import { hasBit } from './bit-set';
import type { SortedRows } from './row-groups';

/** Rows grouped by their values in one column or more. */
export interface KeyedRows extends SortedRows {
  /** A bit for each group whose key is blank. Its rows have nothing in common. */
  readonly blanks: Uint32Array;
}

/** The right side of a dependency: a column's codes, the rows that have each, and a bit for each that is blank. */
export interface Dependent {
  readonly codes: Uint32Array;
  readonly counts: Uint32Array;
  readonly blanks: Uint32Array;
}

/**
 * How often each value of the dependent occurs in each group: a sparse contingency table. It leaves out blank
 * values, and the rows that are alone in their group. The arrays may be longer than what they hold.
 */
export interface Contingency {
  readonly groupCount: number;
  /** For each group, the sum of its counts. */
  readonly sizes: Uint32Array;
  /** For each group, the ordered pairs of its rows that have the same value. */
  readonly equalPairs: Float64Array;
  /** A group's entries in `codes` and `counts` run from its start to the next group's, in order of appearance. */
  readonly starts: Uint32Array;
  readonly codes: Uint32Array;
  readonly counts: Uint32Array;
}

/** No more candidates than this are counted in full. */
export const SHORTLIST = 32;
/** A candidate is screened by this many pairs of rows in which the dependent is filled, out of at most `MAX_PROBES`. */
const TELLING_PROBES = 256;
const MAX_PROBES = 2048;
/** Keeps a few pairs that agree by luck from looking like a dependency. */
const DOUBTING_PROBES = 10;
const GOLDEN_RATIO = 0.618033988749895;

const probesKept = new WeakMap<SortedRows, Uint32Array>();

/** Pairs of rows that share a group, end to end. Any first part of them is spread evenly over the rows. */
function probesOf(groups: SortedRows): Uint32Array {
  const kept = probesKept.get(groups);
  if (kept) return kept;
  const { rows, starts, counts } = groups;
  const pairs: number[] = [];
  counts.forEach((size, group) => {
    const start = starts[group];
    // Not the next row, which is often alike for other reasons.
    for (let at = 0; size > 1 && at < size; at++)
      pairs.push(rows[start + at], rows[start + ((at + (size >> 1)) % size)]);
  });
  const probes = new Uint32Array(Math.min(pairs.length, 2 * MAX_PROBES));
  for (let at = 0; at < probes.length; at += 2) {
    const pair = Math.floor(((((at / 2) * GOLDEN_RATIO) % 1) * pairs.length) / 2);
    probes[at] = pairs[2 * pair];
    probes[at + 1] = pairs[2 * pair + 1];
  }
  probesKept.set(groups, probes);
  return probes;
}

/** The `count` items that score highest, in their own order. None is scored if there are no more than that. */
export function highest<Item>(items: readonly Item[], count: number, score: (item: Item) => number): Item[] {
  if (items.length <= count) return [...items];
  const scores = Float64Array.from(items, score);
  const ranked = scores.toSorted().subarray(-count);
  let ties = ranked.lastIndexOf(ranked[0]) + 1;
  return items.filter((_, at) => scores[at] > ranked[0] || (scores[at] === ranked[0] && ties-- > 0));
}

const roomFor = (rows: number) => ({
  sizes: new Uint32Array(rows >> 1),
  equalPairs: new Float64Array(rows >> 1),
  starts: new Uint32Array((rows >> 1) + 1),
  codes: new Uint32Array(rows),
  counts: new Uint32Array(rows),
});

/**
 * Finds what one column depends on. Both cleaning methods and the suggestion of rules count here, and differ only in
 * how they judge the counts. A candidate for the left side is some rows, in groups that agree in one column or more.
 */
export class DependencyMiner {
  private readonly inGroup: Uint32Array;
  private room = roomFor(0);
  private chance: number | undefined;

  constructor(private readonly dependent: Dependent) {
    this.inGroup = new Uint32Array(dependent.counts.length);
  }

  /** That two rows which are not blank have the same value. NaN if there are no two. */
  get chanceOfAgreeing(): number {
    if (this.chance !== undefined) return this.chance;
    const { counts, blanks } = this.dependent;
    let [total, pairs] = [0, 0];
    for (let code = 0; code < counts.length; code++) {
      if (hasBit(blanks, code)) continue;
      total += counts[code];
      pairs += counts[code] * (counts[code] - 1);
    }
    this.chance = pairs / (total * (total - 1));
    return this.chance;
  }

  /**
   * What `judge` makes of each candidate that it does not turn down, in order. Of more than `SHORTLIST`, it sees only
   * those in whose groups a few pairs of rows agree most. It must not keep the counts.
   */
  mine<Candidate extends { readonly groups: SortedRows }, Found>(
    candidates: readonly Candidate[],
    judge: (counts: Contingency, candidate: Candidate) => Found | undefined,
  ): Found[] {
    return highest(candidates, SHORTLIST, ({ groups }) => this.screen(probesOf(groups)))
      .map((candidate) => judge(this.count(candidate.groups), candidate))
      .filter((found) => found !== undefined);
  }

  /** By how much the pairs agree more often than any two rows. */
  private screen(probes: Uint32Array): number {
    const { codes, blanks } = this.dependent;
    let telling = 0;
    let agreeing = 0;
    for (let at = 0; at < probes.length && telling < TELLING_PROBES; at += 2) {
      const one = codes[probes[at]];
      const other = codes[probes[at + 1]];
      const isFilled = ~((blanks[one >>> 5] >>> one) | (blanks[other >>> 5] >>> other)) & 1;
      telling += isFilled;
      agreeing += isFilled & Number(one === other);
    }
    if (telling === 0) return Number.NEGATIVE_INFINITY;
    return (agreeing - telling * this.chanceOfAgreeing) / (telling + DOUBTING_PROBES);
  }

  /** In O(the candidate's rows). The memory of the counts serves the next call. */
  count({ rows, starts: firstRows, counts: lengths }: SortedRows): Contingency {
    if (this.room.codes.length <= rows.length) this.room = roomFor(2 * rows.length + 1);
    const { inGroup } = this;
    const { codes: codeAt, blanks } = this.dependent;
    const { sizes, equalPairs, starts, codes, counts } = this.room;
    let groupCount = 0;
    let entries = 0;
    for (let group = 0; group < lengths.length; group++) {
      if (lengths[group] < 2) continue;
      let met = entries;
      for (let at = firstRows[group], end = at + lengths[group]; at < end; at++) {
        const code = codeAt[rows[at]];
        codes[met] = code;
        // Adds 1 if the count was 0. A branch here would often be mispredicted.
        met += (inGroup[code]++ - 1) >>> 31;
      }
      let size = 0;
      let pairs = 0;
      for (let at = entries; at < met; at++) {
        const code = codes[at];
        const count = inGroup[code];
        inGroup[code] = 0;
        if (hasBit(blanks, code)) continue;
        codes[entries] = code;
        counts[entries++] = count;
        size += count;
        pairs += count * (count - 1);
      }
      if (size === 0) continue;
      equalPairs[groupCount] = pairs;
      sizes[groupCount++] = size;
      starts[groupCount] = entries;
    }
    return { groupCount, sizes, equalPairs, starts, codes, counts };
  }
}
