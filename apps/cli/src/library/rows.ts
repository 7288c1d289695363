import { LIMITS } from '@emend/formats/lean';
import { type Table, TableBuilder } from '@emend/table';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

const kindOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

function refuseOver(limit: number, count: number, subject: string, unit: string): void {
  if (count > limit)
    throw new RangeError(`${subject} is over the limit of ${limit.toLocaleString('en')} ${unit}.`);
}

export function checkCell(value: unknown, place: string, column: string): string {
  if (typeof value === 'string' && value.length <= LIMITS.cellLength) return value;
  const cell = `${place}[${JSON.stringify(column)}]`;
  if (typeof value === 'string') refuseOver(LIMITS.cellLength, value.length, cell, 'characters');
  throw new TypeError(`${cell} must be a string, not ${kindOf(value)}. A blank is ''.`);
}

function rowOf(rows: unknown[], index: number): Record<string, unknown> {
  const row = rows[index];
  if (isRecord(row)) return row;
  throw new TypeError(`rows[${index}] must be an object with a string for each column, not ${kindOf(row)}.`);
}

/** The first row names the columns. Checked without a schema, which would copy millions of cells. */
export function readRows(rows: unknown): Table {
  if (!Array.isArray(rows)) throw new TypeError(`rows must be an array, not ${kindOf(rows)}.`);
  const header = rows.length > 0 ? Object.keys(rowOf(rows, 0)) : [];
  if (rows.length > 0 && header.length === 0) throw new TypeError('rows[0] has no columns.');
  refuseOver(LIMITS.rows, rows.length, 'The table', 'rows');
  refuseOver(LIMITS.columns, header.length, 'The table', 'columns');
  refuseOver(LIMITS.cells, rows.length * header.length, 'The table', 'cells');

  const known = new Set(header);
  const builder = new TableBuilder(header);
  for (let index = 0; index < rows.length; index++) {
    const [row, place] = [rowOf(rows, index), `rows[${index}]`];
    const extra = Object.keys(row).find((column) => !known.has(column));
    if (extra !== undefined)
      throw new TypeError(`${place} has the column ${JSON.stringify(extra)}, which rows[0] lacks.`);
    builder.add(header.map((column) => checkCell(row[column], place, column)));
  }
  return builder.build();
}
