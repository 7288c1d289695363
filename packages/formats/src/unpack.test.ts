import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from './limits';
import { readTable } from './read-table';
import { zipOf } from './testing/archives';
import { manyRows, read, sample } from './testing/files';
import { limitTo8Megabytes } from './testing/small-limit';

const TABLE = `id,name\n${manyRows}`;

test.each([
  ['sites.tsv', 'id\tstreet,town,code\n1\tQuay,Hull,HU1\n'],
  ['log.jsonl', '{"id":1}\n'],
  ['book.xlsx', sample('kinds.xlsx')],
  ['part.parquet', sample('gzip.parquet')],
])('%s is read from an archive as it is without one', async (name, file) => {
  const { cells, settings } = await read(file, { name });
  const zip = await zipOf({ [`data/${name}`]: file, [`__MACOSX/._${name}`]: 'x', 'README.txt': 'Read me' });
  expect(await read(zip, { name: 'all.zip' })).toMatchObject({ cells, settings });
  if (!name.endsWith('xlsx'))
    expect(await read(gzipSync(file), { name: `${name}.gz` })).toMatchObject({ cells, settings });
});

test('an archive that is damaged, or is not of one table, is refused', async () => {
  const [gzip, zip] = [gzipSync(TABLE), await zipOf({ 'a.csv': TABLE }, 0)];
  const cases = [
    [gzip.subarray(0, -100), /damaged or cut off/],
    [gzip.with(-6, ~gzip.at(-6)), /damaged or cut off/],
    [zip.subarray(0, -100), /damaged or cut off/],
    [zip.with(zip.indexOf('Acme'), 0x61), /damaged or cut off/],
    [await zipOf({ 'a.csv': 'a\n1', 'b.csv': 'b\n2' }), /holds 2 files/],
    [await zipOf({ 'a.txt': 'a\n1', 'about.json': '[{"a":1}]' }), /holds 2 files/],
    [gzipSync(gzip), /an archive \(GZ\)/],
    [gzipSync(''), /is empty/],
  ] as const;
  for (const [file, message] of cases) await expect(read(file, { name: 'a.zip' })).rejects.toThrow(message);
});

test('too many bytes are refused before any is parsed', async () => {
  limitTo8Megabytes();
  await expect(read(new Uint8Array(LIMITS.bytes + 1))).rejects.toThrow('over the limit of 8 MB');
});

test('the limit is on what is unpacked', async () => {
  limitTo8Megabytes();
  const members = Array(LIMITS.bytes / 2 ** 20 + 1).fill(gzipSync(Buffer.alloc(2 ** 20)));
  const zip = await zipOf({ 'a.csv': 'a\n1' });
  zip.writeUInt32LE(LIMITS.bytes + 1, zip.indexOf('PK\x01\x02') + 24);
  for (const file of [Buffer.concat(members), zip]) {
    await expect(read(file, { settings: { format: 'parquet' } })).rejects.toThrow(
      'Once unpacked, the file is over the limit of 8 MB',
    );
  }
});

test('a source that fails is not taken for a damaged archive', async () => {
  async function* broken() {
    yield gzipSync(TABLE, { level: 0 }).subarray(0, -100);
    throw new Error('connection lost');
  }
  await expect(readTable(broken())).rejects.toThrow('connection lost');
});
