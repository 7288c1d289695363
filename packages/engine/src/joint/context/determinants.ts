import type { Table } from '@emend/table';
import type { ValueProfile } from '../values/value-profile';
import type { FoundDeterminant } from './find-determinants';
import { type Grouping, groupByBoth, groupByColumn } from './grouping';
import { measureScatter } from './scatter';

/** A determinant, with its groups in the whole table. */
export interface Determinant extends FoundDeterminant {
  readonly grouping: Grouping;
  /** By code: see `measureScatter`. */
  readonly scatter: Float32Array;
}

export function withGroups(
  table: Table,
  { column, profiles }: { column: number; profiles: readonly ValueProfile[] },
  found: FoundDeterminant,
): Determinant {
  const grouping = found.columns.map((key) => groupByColumn(table, profiles, key)).reduce(groupByBoth);
  return {
    ...found,
    grouping,
    scatter: measureScatter(table.columns[column].codes, profiles[column], grouping),
  };
}
