import { rowsWith, sortByGroup, splitGroups, type Table } from '@emend/table';
import { emptyBits, forEachBit, hasBit, setBit } from '@emend/table/bit-set';
import type { KeyedRows } from '@emend/table/dependency-miner';
import { sharedWords } from '@emend/table/shared-memory';
import type { Profiles } from '../values/value-profile';

/** The rows, grouped by their values in one column or two. Every kind of null counts as a blank. */
export interface Grouping extends KeyedRows {
  readonly columns: readonly number[];
  /** For each row, its group. */
  readonly groups: Uint32Array;
}

export function groupByColumn(table: Table, profiles: Profiles, column: number): Grouping {
  const { codes } = table.columns[column];
  const { byValue, counts, nulls } = profiles[column];
  const { starts, rows } = byValue ?? sortByGroup({ of: codes, count: counts.length });
  return { columns: [column], groups: codes, counts, starts, rows, blanks: nulls };
}

/** A key is blank only if both its parts are. */
export function groupByBoth(outer: Grouping, inner: Grouping): Grouping {
  const { of, count } = splitGroups(outer, { of: inner.groups, count: inner.counts.length }, sharedWords);
  const groups = new Uint32Array(of.buffer);
  const { counts, starts, rows } = sortByGroup({ of: groups, count }, sharedWords);
  const blanks = emptyBits(count);
  forEachBit(outer.blanks, (group) => {
    for (const row of rowsWith(outer, group))
      if (hasBit(inner.blanks, inner.groups[row])) setBit(blanks, groups[row]);
  });
  return { columns: outer.columns.concat(inner.columns), groups, counts, starts, rows, blanks };
}
