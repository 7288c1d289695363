import { type Table, valueAt } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import { CELLS_NAMED, FileError } from '../file-error';
import { typeInWords } from './parse-value';
import type { StoredColumn } from './stored-column';

const LENGTH_QUOTED = 40;

/** Refuses a table with cells that their columns cannot hold, and says which. */
export function refuseMisfits(table: Table, columns: readonly StoredColumn[]): void {
  const cells = [];
  let count = 0;
  for (const [column, stored] of columns.entries()) {
    for (let row = 0; stored.hasMisfits && row < table.rowCount; row++) {
      if (stored.valueAt(stored.codes[row]) !== undefined || ++count > CELLS_NAMED) continue;
      const value = valueAt(table.columns[column], row);
      cells.push({
        row,
        column,
        value,
        type: (stored.holds ?? typeInWords(stored.field)) + (value === '' ? ', and no nulls' : ''),
      });
    }
  }
  if (count === 0) return;
  const quoted = (text: string) =>
    JSON.stringify(text.length > LENGTH_QUOTED ? `${text.slice(0, LENGTH_QUOTED)}…` : text);
  const named = cells.map(
    ({ row, column, value, type }) =>
      `Row ${figure(row + 1)} has ${quoted(value)} under ${quoted(table.header[column])}, which holds ${type}.`,
  );
  const error = new FileError(
    `${counted(count, 'cell')} cannot be written in the type of ${count === 1 ? 'its' : 'their'} column. ${named.join(' ')}`,
  );
  error.misfits = { count, cells };
  throw error;
}
