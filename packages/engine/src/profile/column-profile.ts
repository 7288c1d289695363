import { isBlank, sortByGroup, type Table, textsOf } from '@emend/table';
import { bitsWhere } from '@emend/table/bit-set';
import type { KeyedRows } from '@emend/table/dependency-miner';
import { sharedWords } from '@emend/table/shared-memory';

/** What every method wants to know of a column: its rows by code, in shared memory. A blank is all white space. */
export type ColumnProfile = KeyedRows;

export function profileColumn(table: Table, { column }: { column: number }): ColumnProfile {
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  return {
    ...sortByGroup({ of: codes, count: values.length }, sharedWords),
    blanks: bitsWhere(values.length, (code) => isBlank(values.at(code))),
  };
}
