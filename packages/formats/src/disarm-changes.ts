import { type Table, valueAt, withWrites } from '@emend/table';
import { FORMULA } from './csv-style';
import { type Original, unchangedIn } from './original';

/** Such as a phone number. It can call nothing, and an apostrophe would spoil it for a program. */
const ONLY_DIGITS = /^[+-][\d ()./-]*$/;

/** With an apostrophe before each formula that the original does not have. What it has is no new danger. */
export function disarmChanges(table: Table, original: Original): Table {
  const columns = table.columns.map((cells, column) => {
    const isUnchanged = unchangedIn(table, original, column);
    const writes = [];
    for (let row = 0; row < table.rowCount; row++) {
      const value = valueAt(cells, row);
      if (FORMULA.test(value) && !ONLY_DIGITS.test(value) && !isUnchanged(row))
        writes.push({ row, value: `'${value}` });
    }
    return withWrites(cells, writes);
  });
  return { ...table, columns };
}
