import { FileError, type Reading, readAgain, storedSettingsSchema } from '@emend/formats';
import { valueAt } from '@emend/table';
import { ENTRY, MAX_ROW, type Original, originalEntry, rowsEntry } from './format';
import { Mismatch, quote } from './mismatch';
import { bytesOf, linesOf } from './read-pack';
import type { LoadedFile } from './replay';
import type { Archive } from './zip';

export interface OriginalFile extends LoadedFile {
  readonly reading: Reading;
  /** The table's number for each row of the file, and the reverse. */
  readonly rows: readonly number[];
  readonly placeOf: ReadonlyMap<number, number>;
  /** By the table's column number. */
  readonly columns: ReadonlyMap<number | null, Reading['table']['columns'][number]>;
}

/** With the reader that imported it. */
export async function readEntry(archive: Archive, name: string, given: object): Promise<Reading> {
  const { data: settings, error } = storedSettingsSchema.safeParse(given);
  if (error)
    throw new Mismatch(`${ENTRY.manifest} has a bad setting for ${name}: ${error.issues[0].message}.`);
  return readAgain(bytesOf(archive, name), { name, settings }).catch((error) => {
    throw error instanceof FileError ? new Mismatch(`${name} cannot be read. ${error.message}`) : error;
  });
}

async function readRowNumbers(archive: Archive, original: Original, rowCount: number) {
  const name = rowsEntry(original);
  const placeOf = new Map<number, number>();
  const miscounted = () =>
    new Mismatch(`${name} does not number the ${rowCount} rows of ${originalEntry(original)}.`);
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
  return placeOf;
}

export async function readOriginal(archive: Archive, original: Original): Promise<OriginalFile> {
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
  const placeOf = await readRowNumbers(archive, original, rowCount);
  return {
    reading,
    placeOf,
    columns,
    rows: [...placeOf.keys()],
    has: (row) => placeOf.has(row),
    valueAt(row, column) {
      const [place, cells] = [placeOf.get(row), columns.get(column)];
      if (place === undefined) return undefined;
      return cells ? valueAt(cells, place) : '';
    },
  };
}
