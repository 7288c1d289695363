import { readCsv } from './read-csv';
import type { Reading, ReadOptions } from './reading';

/** Reads a file, and changes no cell. Throws `FileError` rather than misread. */
export async function readTable(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions & { name?: string } = {},
): Promise<Reading> {
  const reading = await readCsv(bytes, options);
  return { ...reading, settings: { format: 'csv', ...reading.settings } };
}
