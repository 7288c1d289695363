import { setImmediate } from 'node:timers/promises';
import type { Table } from '@emend/table';
import { FORMATS } from './choices';
import { FileError } from './file-error';
import { writeCsv } from './write-csv';
import type { WriteTableOptions } from './write-options';
import { refuseUnfitForSheet, writeXlsx } from './xlsx/write-xlsx';

/**
 * A file that `readTable` reads back as the same table. If the format cannot hold the table, this call
 * rejects with `FileError`, so a download can be refused before it starts.
 */
export async function writeTable(
  table: Table,
  options: WriteTableOptions,
): Promise<AsyncIterable<Uint8Array>> {
  const { format, setAside = [], forSpreadsheets } = options;
  if (format === 'csv' || format === 'tsv') {
    return asBytes(writeCsv(table, { setAside, forSpreadsheets, separator: format === 'tsv' ? '\t' : ',' }));
  }
  if (format === 'xlsx') {
    refuseUnfitForSheet(table, setAside);
    return writeXlsx(table, setAside);
  }
  refuseUnnamedFields(table, setAside, FORMATS[format].label);
  if (format === 'parquet') return (await import('./parquet/write-parquet')).writeParquet(table, options);
  return (await import('./jsonl/write-jsonl')).writeJsonl(table, format, options.original);
}

async function* asBytes(chunks: Iterable<string>): AsyncGenerator<Uint8Array> {
  for (const chunk of chunks) {
    yield Buffer.from(chunk);
    // A reader that never waits would otherwise keep the thread for the whole table.
    await setImmediate();
  }
}

/** These formats know a field by its name alone. */
function refuseUnnamedFields({ header }: Table, setAside: readonly { line: number }[], label: string): void {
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
