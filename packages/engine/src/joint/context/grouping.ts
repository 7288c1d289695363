import type { Table } from '@emend/table';
import { emptyBits, hasBit, setBit } from '../../bit-set';
import { groupByCode } from '../../profile/column-profile';
import { sharedWords } from '../../threads/shared-memory';
import type { ValueProfile } from '../values/value-profile';

/** The rows, grouped by their values in one column or two. */
export interface Grouping {
  readonly columns: readonly number[];
  /** For each row, its group. */
  readonly groups: Uint32Array;
  /** For each group, its size and where its rows start in `rows`. */
  readonly counts: Uint32Array;
  readonly starts: Uint32Array;
  readonly rows: Uint32Array;
  /** A bit for each group whose key is null. Its rows have nothing in common. */
  readonly nulls: Uint32Array;
}

export function groupByColumn(table: Table, profiles: readonly ValueProfile[], column: number): Grouping {
  const { counts, starts, rows, nulls } = profiles[column];
  return { columns: [column], groups: table.columns[column].codes, counts, starts, rows, nulls };
}

/** Splits each group of `outer` by another column, in one pass and with no hashing. */
export function splitGroups(outer: Grouping, inner: Grouping): Grouping {
  const groups = sharedWords(outer.groups.length);
  const nulls = emptyBits(groups.length);
  // For each inner group, the latest group made from it. Those below `firstOfOuter` belong to an earlier outer group.
  const latest = new Int32Array(inner.counts.length).fill(-1);
  let groupCount = 0;
  for (let group = 0; group < outer.counts.length; group++) {
    const firstOfOuter = groupCount;
    const end = outer.starts[group] + outer.counts[group];
    for (let at = outer.starts[group]; at < end; at++) {
      const row = outer.rows[at];
      const part = inner.groups[row];
      if (latest[part] < firstOfOuter) {
        if (hasBit(outer.nulls, group) && hasBit(inner.nulls, part)) setBit(nulls, groupCount);
        latest[part] = groupCount++;
      }
      groups[row] = latest[part];
    }
  }
  const { counts, starts, rows } = groupByCode(groups, groupCount);
  return { columns: outer.columns.concat(inner.columns), groups, counts, starts, rows, nulls };
}
