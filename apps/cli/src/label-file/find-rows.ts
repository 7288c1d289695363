// Which row of the table each row of a label file speaks of.
import { type Column, columnTitle, type Table, valueAt } from '@emend/table';
import { Failure } from '../failure';

/** A column of the label file, and the table's column of that name. */
export interface LabelColumn {
  readonly column: number;
  readonly values: readonly string[];
}

export const NUMBERING = 'Rows count from 1, and the header is not one.';

export function rowsByNumber(path: string, { rowCount }: Table, numbers: readonly string[]): number[] {
  return numbers.map((written, label) => {
    // A spreadsheet may show a whole number with decimals.
    const number = /^\d+(\.0{1,2})?$/.test(written.trim()) ? Number(written) : 0;
    if (number >= 1 && number <= rowCount) return number - 1;
    throw new Failure(
      'file',
      `${path}: Label ${label + 1} is for row "${written}", but the table has rows 1 to ${rowCount}. ${NUMBERING}`,
    );
  });
}

/** The rows that hold each key. Spaces around a key do not make it another, and a blank is none. */
function rowsHolding(column: Column, keys: readonly string[]): number[][] {
  const rowsOf = new Map(keys.map((key): [string, number[]] => [key.trim(), []]));
  rowsOf.delete('');
  for (let row = 0; row < column.codes.length; row++) rowsOf.get(valueAt(column, row).trim())?.push(row);
  return keys.map((key) => rowsOf.get(key.trim()) ?? []);
}

export function rowsByKey(path: string, table: Table, { column, values }: LabelColumn): number[] {
  return rowsHolding(table.columns[column], values).map((rows, label) => {
    if (rows.length === 1) return rows[0];
    const key = `Label ${label + 1} has "${values[label]}" in "${columnTitle(table.header, column)}"`;
    const fault =
      rows.length === 0
        ? 'which names no row of the table.'
        : `as do both rows ${rows[0] + 1} and ${rows[1] + 1} of the table.`;
    throw new Failure(
      'file',
      `${path}: ${key}, ${fault} Check it, or number the rows in a column called "row".`,
    );
  });
}

/** Of the columns that repeat no value in the table, the one that finds most labels. Its equals must agree with it. */
export function findKey(path: string, table: Table, columns: readonly LabelColumn[]): LabelColumn {
  const candidates = columns
    .filter(({ column }) => new Set(table.columns[column].codes).size === table.rowCount)
    .map((key) => {
      const rows = rowsHolding(table.columns[key.column], key.values);
      return { key, rows: JSON.stringify(rows), found: rows.filter(({ length }) => length > 0).length };
    })
    .sort((a, b) => b.found - a.found);
  const [best] = candidates;
  const remedy =
    'Name the column that identifies a row with --label-key, or number the rows in a column called "row".';
  if (!best?.found)
    throw new Failure('file', `${path}: No column says which rows the labels are for. ${remedy}`);
  const rival = candidates.find(({ found, rows }) => found === best.found && rows !== best.rows);
  if (!rival) return best.key;
  const [one, other] = [best, rival].map(({ key }) => columnTitle(table.header, key.column));
  throw new Failure('file', `${path}: "${one}" and "${other}" point to different rows. ${remedy}`);
}
