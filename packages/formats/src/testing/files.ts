import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { rowAt, type Table } from '@emend/table';
import { readTable } from '../read-table';
import { writeTable } from '../write-table';

export async function* inChunks(file: string | Uint8Array, size = Infinity) {
  const bytes = typeof file === 'string' ? Buffer.from(file) : file;
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

/** Each character is one byte. */
export const raw = (text: string) => Buffer.from(text, 'latin1');

/** Header first. */
export const cellsOf = (table: Table) => [
  table.header,
  ...Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row)),
];

export async function read(file: string | Uint8Array, options?: Parameters<typeof readTable>[1]) {
  const reading = await readTable(inChunks(file), options);
  return { ...reading, cells: cellsOf(reading.table) };
}

/** Rows of two columns, enough to fill the sample that settings are detected from several times over. */
export const MANY = 60_000;
export const manyRows = Array.from({ length: MANY }, (_, row) => `${row},Acme Ltd\n`).join('');

export const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url));

export const written = async (...input: Parameters<typeof writeTable>) => buffer(await writeTable(...input));
