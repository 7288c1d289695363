import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Original, readTable } from '@emend/formats/lean';
import { type Connector, valueRead } from '..';
import type { Source } from '../schema';

/** Reads a source as an import would. `rows` has its exact values. */
export async function extractOf(connector: Connector, source: Source) {
  const { name, shape, bytes } = await connector.read(source);
  const file = await buffer(bytes);
  const open = () => Readable.from([file]);
  const reading = await readTable(open(), { name });
  const { table } = reading;
  const original: Original = { name, open, reading, mayKeepRest: true };
  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    table.header.map((_, column) => valueRead(reading, row, column)),
  );
  return { name, shape, original, table, rows };
}
