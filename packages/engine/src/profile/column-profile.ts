import { isBlank, sortByGroup, type Table, type Texts, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import type { KeyedRows } from '@emend/table/dependency-miner';
import { sharedWords } from '@emend/table/shared-memory';

/** What every method wants to know of a column: its rows by code, in shared memory. A blank is all white space. */
export type ColumnProfile = KeyedRows;

export function profileColumn(table: Table, { column }: { column: number }): ColumnProfile {
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  return { ...sortByGroup({ of: codes, count: values.length }, sharedWords), blanks: blanksAmong(values) };
}

/** A value that starts with a visible ASCII character need not be read. */
function blanksAmong(values: Texts): Uint32Array {
  const blanks = emptyBits(values.length);
  let code = 0;
  for (const { bytes, starts, length } of values.parts()) {
    for (let place = 0; place < length; place++, code++) {
      const first = starts[place] < starts[place + 1] ? bytes[starts[place]] : 0;
      if ((first <= 0x20 || first > 0x7f) && isBlank(values.at(code))) setBit(blanks, code);
    }
  }
  return blanks;
}
