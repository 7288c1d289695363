import type { SortedRows, Table } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { type Quota, takeRows } from '../../profile/group-samples';
import type { ColumnCounts } from './column-counts';

/** A sample ends with the group that brings it to `rows`, and has only the first `rowsPerGroup` of each. */
export interface Limits {
  readonly rows: number;
  readonly rowsPerGroup: number;
}

/** The first groups of rows that share a key other than a null. A row that is alone is only counted. */
export interface KeySample extends SortedRows {
  readonly keyedRows: number;
}

/** The codes as far as the limits reach, nulls included, and the rows that count towards them. */
function reachOf({ counts, nulls }: ColumnCounts, limits: Limits) {
  const codes: number[] = [];
  let keyedRows = 0;
  for (let code = 0; code < counts.length && keyedRows < limits.rows; code++) {
    if (counts[code] > 0) codes.push(code);
    if (!hasBit(nulls, code)) keyedRows += Math.min(counts[code], limits.rowsPerGroup);
  }
  return { codes, keyedRows };
}

const firstRows = ({ counts }: ColumnCounts, codes: readonly number[], most: number): Quota[] =>
  codes.map((code) => ({ code, count: Math.min(counts[code], most), step: 1 }));

export function firstGroups(cells: Uint32Array, profile: ColumnCounts, limits: Limits): KeySample {
  const { codes, keyedRows } = reachOf(profile, limits);
  const shared = codes.filter((code) => profile.counts[code] > 1 && !hasBit(profile.nulls, code));
  const { rows, starts, counts } = takeRows(cells, firstRows(profile, shared, limits.rowsPerGroup));
  return { rows, starts, counts, keyedRows };
}

/** Of one of the first column's groups, only this many rows are split by the second. */
const MAX_SPLIT = 100_000;

/** Samples the keys that one column makes with each of the others. Such a key is null only if both its parts are. */
export class PairSampler {
  private readonly outer: SortedRows;
  private readonly isNull: readonly boolean[];
  private readonly room: SortedRows;
  /** By code of the second column: its rows in the group that is being split, and then their place in the sample. */
  private tally = new Uint32Array();

  /** No split may go beyond `limits`. */
  constructor(
    private readonly table: Table,
    private readonly profiles: readonly ColumnCounts[],
    column: number,
    limits: Limits,
  ) {
    const profile = profiles[column];
    const { codes } = reachOf(profile, limits);
    this.outer = takeRows(table.columns[column].codes, firstRows(profile, codes, MAX_SPLIT));
    this.isNull = codes.map((code) => hasBit(profile.nulls, code));
    const words = () => new Uint32Array(limits.rows + limits.rowsPerGroup);
    this.room = { rows: words(), starts: words(), counts: words() };
  }

  /** The sample's memory serves the next call. */
  splitBy(column: number, limits: Limits): KeySample {
    const { codes } = this.table.columns[column];
    const { nulls, counts: rowsOf } = this.profiles[column];
    if (this.tally.length < rowsOf.length) this.tally = new Uint32Array(rowsOf.length);
    const { outer, tally } = this;
    const { rows, starts, counts } = this.room;
    const met: number[] = [];
    let [keyedRows, groupCount, used] = [0, 0, 0];
    for (let group = 0; group < outer.counts.length && keyedRows < limits.rows; group++) {
      const start = outer.starts[group];
      const end = start + outer.counts[group];
      let metCount = 0;
      for (let at = start; at < end; at++) {
        const code = codes[outer.rows[at]];
        if (tally[code]++ === 0) met[metCount++] = code;
      }
      const firstGroup = groupCount;
      for (let at = 0; at < metCount; at++) {
        const size = Math.min(tally[met[at]], limits.rowsPerGroup);
        tally[met[at]] = 0;
        if (keyedRows >= limits.rows || (this.isNull[group] && hasBit(nulls, met[at]))) continue;
        keyedRows += size;
        if (size < 2) continue;
        starts[groupCount] = used;
        counts[groupCount] = 0;
        tally[met[at]] = ++groupCount;
        used += size;
      }
      if (groupCount === firstGroup) continue;
      for (let at = start; at < end; at++) {
        const part = tally[codes[outer.rows[at]]] - 1;
        if (part >= 0 && counts[part] < limits.rowsPerGroup)
          rows[starts[part] + counts[part]++] = outer.rows[at];
      }
      for (let at = 0; at < metCount; at++) tally[met[at]] = 0;
    }
    return { rows, starts, counts: counts.subarray(0, groupCount), keyedRows };
  }
}
