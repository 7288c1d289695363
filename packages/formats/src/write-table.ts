import type { Table } from '@emend/table';
import { FORMATS, type Format } from './choices';
import { FileError } from './file-error';
import type { Original } from './original';
import { writePlainParquet } from './parquet/write-plain-parquet';
import { unpack } from './unpack';
import type { WriteTableOptions } from './write-options';
import { writeText } from './write-text';

/**
 * A file that `readTable` reads back as the same table. If the format cannot hold the table, this call
 * rejects with `FileError`, so a download can be refused before it starts.
 */
export async function writeTable(table: Table, given: WriteTableOptions): Promise<AsyncIterable<Uint8Array>> {
  const options = { ...given, original: given.original && unpacked(given.original) };
  const { format, setAside = [] } = options;
  if (format === 'csv' || format === 'tsv') return writeText(table, options);
  if (format === 'xlsx') return (await import('./xlsx/write-xlsx')).writeXlsx(table, options);
  refuseUnnamedFields(table.header, setAside, format);
  if (format === 'parquet' && !given.original) return writePlainParquet(table);
  if (format === 'parquet') return (await import('./parquet/write-parquet')).writeParquet(table, options);
  return (await import('./jsonl/write-jsonl')).writeJsonl(table, format, options.original);
}

/** A writer wants the table's own file, and not the archive that it came in. */
const unpacked = (original: Original): Original => ({
  ...original,
  open: async () => (await unpack({ name: original.name, bytes: await original.open() })).bytes,
});

/** These formats know a field by its name alone. */
export function refuseUnnamedFields(
  header: readonly string[],
  setAside: readonly { line: number }[],
  format: Format,
): void {
  const { label } = FORMATS[format];
  const instead = 'Choose CSV, TSV or XLSX.';
  const repeated = header.findIndex((name, column) => header.indexOf(name) < column);
  if (repeated >= 0) {
    throw new FileError(
      `Columns ${header.indexOf(header[repeated]) + 1} and ${repeated + 1} have the same name, which ${label} cannot tell apart. ${instead}`,
    );
  }
  if (setAside.length > 0) {
    throw new FileError(
      `Line ${setAside[0].line} was set aside for having more fields than the header, which ${label} cannot hold. ${instead}`,
    );
  }
}
