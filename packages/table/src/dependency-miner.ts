import { hasBit } from './bit-set';
import type { SortedRows } from './row-groups';

/** The left side of a dependency: the rows, grouped by their values in one column or more. */
export interface KeyedRows extends SortedRows {
  /** A bit for each group whose key is blank. Its rows have nothing in common. */
  readonly blanks: Uint32Array;
}

/** The right side: a column's codes, which are below `codeCount`, and a bit for each code that is blank. */
export interface Dependent {
  readonly codes: Uint32Array;
  readonly codeCount: number;
  readonly blanks: Uint32Array;
}

/** Counting stops after the group that brings it to `rows`, and reads only the first `rowsPerGroup` of each. */
export interface RowLimits {
  readonly rows: number;
  readonly rowsPerGroup: number;
}

/**
 * How often each value of the dependent occurs in each group: a sparse contingency table. It leaves out blank keys,
 * blank values, and the rows that are alone in their group. The arrays may be longer than what they hold.
 */
export interface Contingency {
  /** The rows that have a key, whether alone or not, as far as the limits reach. */
  readonly keyedRows: number;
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

/**
 * Finds what one column depends on. Both cleaning methods and the suggestion of rules count here, and differ only in
 * how they judge the counts.
 */
export class DependencyMiner {
  /** The dependent's codes, with one further code for all blanks. */
  private readonly codeAt: Uint32Array;
  private readonly inGroup: Uint32Array;
  private readonly room: Omit<Contingency, 'keyedRows' | 'groupCount'>;

  constructor(
    { codes, codeCount, blanks }: Dependent,
    private readonly limits: RowLimits = { rows: codes.length, rowsPerGroup: codes.length },
  ) {
    const mostRows = Math.min(codes.length, limits.rows + limits.rowsPerGroup);
    this.codeAt = codes.slice();
    for (let row = 0; row < codes.length; row++) if (hasBit(blanks, codes[row])) this.codeAt[row] = codeCount;
    this.inGroup = new Uint32Array(codeCount + 1);
    this.room = {
      sizes: new Uint32Array(mostRows >> 1),
      equalPairs: new Float64Array(mostRows >> 1),
      starts: new Uint32Array((mostRows >> 1) + 1),
      codes: new Uint32Array(mostRows),
      counts: new Uint32Array(mostRows),
    };
  }

  /**
   * What `judge` makes of each candidate that it does not turn down, in order. It must not keep the counts, whose
   * memory serves the next candidate. Each costs O(rows), within the limits.
   */
  mine<Candidate extends KeyedRows, Found>(
    candidates: Iterable<Candidate>,
    judge: (counts: Contingency, candidate: Candidate) => Found | undefined,
  ): Found[] {
    const found: Found[] = [];
    for (const candidate of candidates) {
      const judged = judge(this.count(candidate), candidate);
      if (judged !== undefined) found.push(judged);
    }
    return found;
  }

  private count({ rows, starts: firstRows, counts: lengths, blanks }: KeyedRows): Contingency {
    const { limits, codeAt, inGroup } = this;
    const { sizes, equalPairs, starts, codes, counts } = this.room;
    const blank = inGroup.length - 1;
    let keyedRows = 0;
    let groupCount = 0;
    let entries = 0;
    for (let group = 0; group < lengths.length && keyedRows < limits.rows; group++) {
      if (hasBit(blanks, group)) continue;
      const length = Math.min(lengths[group], limits.rowsPerGroup);
      keyedRows += length;
      if (length < 2) continue;
      // As if it had been met already, so that it gets no entry.
      inGroup[blank] = 1;
      let met = entries;
      for (let at = firstRows[group], end = at + length; at < end; at++) {
        const code = codeAt[rows[at]];
        codes[met] = code;
        // Adds 1 if the count was 0. A branch here would often be mispredicted.
        met += (inGroup[code]++ - 1) >>> 31;
      }
      let pairs = 0;
      for (; entries < met; entries++) {
        const code = codes[entries];
        const count = inGroup[code];
        inGroup[code] = 0;
        counts[entries] = count;
        pairs += count * (count - 1);
      }
      const size = length + 1 - inGroup[blank];
      if (size === 0) continue;
      equalPairs[groupCount] = pairs;
      sizes[groupCount++] = size;
      starts[groupCount] = entries;
    }
    return { keyedRows, groupCount, sizes, equalPairs, starts, codes, counts };
  }
}
