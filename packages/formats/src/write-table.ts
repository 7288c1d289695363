import type { Table } from '@emend/table';
import { FORMATS, type Format } from './choices';
import { FileError } from './file-error';
import { type WriteOptions, writeCsv } from './write-csv';

/**
 * A file that `readTable` reads back as the same table. If the format cannot hold the table, this call
 * itself throws `FileError`, so a download can be refused before it starts.
 */
export function writeTable(
  table: Table,
  { format, ...options }: WriteOptions & { format: Format },
): AsyncIterable<Uint8Array> {
  if (format !== 'csv' && format !== 'tsv')
    throw new FileError(`Emend cannot write ${FORMATS[format].label}.`);
  return asBytes(writeCsv(table, { ...options, separator: format === 'tsv' ? '\t' : ',' }));
}

async function* asBytes(chunks: Iterable<string>): AsyncGenerator<Uint8Array> {
  for (const chunk of chunks) yield Buffer.from(chunk);
}
