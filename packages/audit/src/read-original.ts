import { FileError, type Reading, readAgain, type SetAsideRow, storedSettingsSchema } from '@emend/formats';
import { type Column, ColumnBuilder, valueAt } from '@emend/table';
import { ENTRY, MAX_ROW, type Original, originalEntry, rowsEntry } from './format';
import { Mismatch, quote } from './mismatch';
import { bytesOf, linesOf } from './read-pack';
import type { LoadedFile } from './replay';
import type { Archive } from './zip';

/** The table's number for each row, and the reverse. */
interface Numbering {
  readonly rows: readonly number[];
  readonly placeOf: ReadonlyMap<number, number>;
}

/** The table before any decision. */
export interface Base extends LoadedFile, Numbering {
  readonly rows: readonly number[];
  /** By the table's column number. */
  readonly columns: ReadonlyMap<number | null, Column>;
  readonly setAside: readonly SetAsideRow[];
}

export const baseOf = (
  { rows, placeOf }: Numbering,
  columns: Base['columns'],
  setAside: Base['setAside'],
): Base => ({
  rows,
  placeOf,
  columns,
  setAside,
  has: (row) => placeOf.has(row),
  valueAt(row, column) {
    const [place, cells] = [placeOf.get(row), columns.get(column)];
    if (place === undefined) return undefined;
    return cells ? valueAt(cells, place) : '';
  },
});

export const cellsIn = ({ columns, rows }: Base, column: number): Column =>
  columns.get(column) ?? { values: [''], codes: new Uint32Array(rows.length) };

/** With the reader that imported it. */
export async function readEntry(archive: Archive, name: string, given: object): Promise<Reading> {
  const { data: settings, error } = storedSettingsSchema.safeParse(given);
  if (error)
    throw new Mismatch(`${ENTRY.manifest} has a bad setting for ${name}: ${error.issues[0].message}.`);
  return readAgain(bytesOf(archive, name), { name, settings }).catch((error) => {
    throw error instanceof FileError ? new Mismatch(`${name} cannot be read. ${error.message}`) : error;
  });
}

export async function readRowNumbers(
  archive: Archive,
  name: string,
  rowCount: number,
  of: string,
): Promise<Numbering> {
  const placeOf = new Map<number, number>();
  const miscounted = () => new Mismatch(`${name} does not number the ${rowCount} rows of ${of}.`);
  for await (const lines of linesOf(archive, name)) {
    for (const line of lines) {
      const row = Number(line);
      if (!/^[1-9]\d*\n?$/.test(line) || row > MAX_ROW || placeOf.has(row)) {
        throw new Mismatch(`${name}, line ${placeOf.size + 1} is not the number of a further row.`);
      }
      if (placeOf.set(row, placeOf.size).size > rowCount) throw miscounted();
    }
  }
  if (placeOf.size < rowCount) throw miscounted();
  return { rows: [...placeOf.keys()], placeOf };
}

export async function readOriginal(archive: Archive, original: Original): Promise<Base> {
  const name = originalEntry(original);
  const reading = await readEntry(archive, name, original.settings);
  const { header, rowCount } = reading.table;
  for (let place = 0; place < Math.max(header.length, original.columns.length); place++) {
    const stated = original.columns[place]?.header;
    if (header[place] === stated) continue;
    throw new Mismatch(
      `Column ${place + 1} of ${name} is headed ${quote(header[place])}, but ${ENTRY.manifest} has ${quote(stated)}.`,
    );
  }
  const columns = new Map(
    original.columns.map(({ column }, place) => [column, reading.table.columns[place]]),
  );
  return baseOf(
    await readRowNumbers(archive, rowsEntry(original), rowCount, name),
    columns,
    reading.setAside,
  );
}

/** A file that appends or updates gives the cells that it has, and its new rows go at the end. The others stay. */
export function buildOn(earlier: Base, file: Base): Base {
  const rows = [...earlier.rows, ...file.rows.filter((row) => !earlier.has(row))];
  const columns = new Map<number, Column>();
  for (const column of new Set([...earlier.columns.keys(), ...file.columns.keys()])) {
    if (column === null) continue;
    const builder = new ColumnBuilder();
    for (const row of rows)
      builder.add((file.has(row) && file.columns.has(column) ? file : earlier).valueAt(row, column) ?? '');
    columns.set(column, builder.build());
  }
  const setAside = [
    ...earlier.setAside,
    ...file.setAside.map((line) => ({ ...line, beforeRow: rows.length })),
  ];
  return baseOf({ rows, placeOf: new Map(rows.map((row, place) => [row, place])) }, columns, setAside);
}
