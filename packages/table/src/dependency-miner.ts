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
  private readonly inGroup: Uint32Array;
  private readonly room: Omit<Contingency, 'keyedRows' | 'groupCount'>;

  constructor(
    private readonly dependent: Dependent,
    private readonly limits: RowLimits = {
      rows: dependent.codes.length,
      rowsPerGroup: dependent.codes.length,
    },
  ) {
    const mostRows = Math.min(dependent.codes.length, limits.rows + limits.rowsPerGroup);
    this.inGroup = new Uint32Array(dependent.codeCount);
    this.room = {
      sizes: new Uint32Array(mostRows >> 1),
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

  private count(keyed: KeyedRows): Contingency {
    const { dependent, limits, inGroup } = this;
    const { sizes, starts, codes, counts } = this.room;
    const { rows } = keyed;
    const codeAt = dependent.codes;
    let keyedRows = 0;
    let groupCount = 0;
    let entries = 0;
    for (let group = 0; group < keyed.counts.length && keyedRows < limits.rows; group++) {
      if (hasBit(keyed.blanks, group)) continue;
      const length = Math.min(keyed.counts[group], limits.rowsPerGroup);
      keyedRows += length;
      if (length < 2) continue;
      let met = entries;
      for (let at = keyed.starts[group], end = at + length; at < end; at++) {
        const code = codeAt[rows[at]];
        if (inGroup[code]++ === 0) codes[met++] = code;
      }
      let size = 0;
      for (let at = entries; at < met; at++) {
        const code = codes[at];
        if (!hasBit(dependent.blanks, code)) {
          codes[entries] = code;
          counts[entries++] = inGroup[code];
          size += inGroup[code];
        }
        inGroup[code] = 0;
      }
      if (size === 0) continue;
      sizes[groupCount++] = size;
      starts[groupCount] = entries;
    }
    return { keyedRows, groupCount, sizes, starts, codes, counts };
  }
}
