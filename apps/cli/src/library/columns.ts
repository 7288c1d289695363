import type { Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values/settings';
import { checkStyle } from '../check-style';
import { checkColumn } from './options';
import type { CleanOptions } from './types.js';

/** A caller's settings as the engine takes them. */
export async function readColumns(
  table: Table,
  given: CleanOptions['columns'] = {},
): Promise<ColumnSettings[]> {
  const columns = table.header.map((): ColumnSettings => ({}));
  for (const [name, options] of Object.entries(given)) {
    const place = `options.columns[${JSON.stringify(name)}]`;
    const settings = checkColumn(options, place);
    // An empty batch has no columns to check the names against.
    if (table.rowCount === 0) continue;
    const column = table.header.indexOf(name);
    if (column < 0) throw new RangeError(`${place} is a column that the rows lack.`);
    await checkStyle(table, column, settings).catch((error) => {
      throw error instanceof RangeError ? new RangeError(`${place}.style: ${error.message}`) : error;
    });
    columns[column] = settings;
  }
  return columns;
}
