import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readTable } from './read-table';
import { streamText } from './stream-text';
import { writeTable } from './write-table';
import { writeTextParts } from './write-text';

const lines = (line: (row: number) => string) =>
  Array.from({ length: 60_000 }, (_, row) => line(row)).join('\n');
const opener = (file: string | Buffer) => () => Readable.from([Buffer.from(file)]);

test.each([
  [
    'rows set aside',
    `id,name\n${lines((row) => (row % 9999 === 9998 ? '1,2,3' : `${row},"a\n${row}"`))}\n4,5,6`,
  ],
  ['padding', `id;name;;\n${lines((row) => `${row};name ${row};;`)}`],
  ['a late cell in a nameless column', `id,name,\n${lines((row) => `${row},name ${row},`)}\n1,b,late`],
  ['one column', `name\n${lines((row) => (row % 7 === 3 ? '' : `name ${row}`))}`],
  ['gzip', gzipSync(`id,name\n${lines((row) => `${row},name ${row}`)}`)],
])('a file with %s is written in parts as it is whole', async (_, file) => {
  const { table, setAside, notes } = await readTable(opener(file)());
  const stream = await streamText(opener(file), {});
  const seen = { notes: [], parts: 0 };
  async function* parts() {
    for await (const part of stream.parts((said) => Object.assign(seen, { notes: said }))) {
      seen.parts++;
      yield part;
    }
  }
  const written = await buffer(writeTextParts(parts(), { format: 'csv', hasHeader: true }));
  expect(written.equals(await buffer(await writeTable(table, { format: 'csv', setAside })))).toBe(true);
  expect(seen.notes).toEqual(notes);
  expect(seen.parts).toBeGreaterThan(1);
});

test('a cell that cannot be written is named by its row in the whole table', async () => {
  const stream = await streamText(opener(`id,name\n${lines((row) => `${row},name ${row}`)}\n1,"a,b"`), {});
  const parts = stream.parts(() => {});
  await expect(
    buffer(writeTextParts(parts, { format: 'csv', quoting: 'none', hasHeader: true })),
  ).rejects.toThrow('column 2 of row 60,001');
});

test('other formats are not streamed', async () => {
  expect(await streamText(opener('{"a":1}\n'), {})).toBeUndefined();
});
