import { describe, expect, test } from 'vitest';
import { readAgain, readTable } from './read-table';
import { inChunks, read, sample } from './testing/files';

const OBJECTS = '{"id":1,"name":"Acme"}\n';

describe('the format', () => {
  test.each([
    ['xlsx', 'export.csv', sample('kinds.xlsx')],
    ['parquet', 'part-0000', sample('gzip.parquet')],
    ['jsonl', 'log.txt', OBJECTS],
    ['jsonl', 'log.NDJSON', `{}\n${OBJECTS}`],
    ['csv', 'export.xlsx', 'id,name\n1,Acme\n'],
    ['csv', 'scores', 'PAR1,PAR2\n3,4\n'],
  ])('is %s for the content of %s', async (format, name, file) => {
    expect((await read(file, { name })).settings.format).toBe(format);
  });

  test('can be overruled', async () => {
    const { cells } = await read('{"x;y\n1;2\n', { settings: { format: 'csv' } });
    expect(cells).toEqual([
      ['{"x', 'y'],
      ['1', '2'],
    ]);
  });

  test.each([
    ['csv', sample('kinds.xlsx'), 'This is a workbook (XLSX), not text.'],
    ['jsonl', sample('gzip.parquet'), 'This is a Parquet file, not text.'],
    ['xlsx', OBJECTS, 'This is not a workbook.'],
    ['parquet', OBJECTS, 'This is not a Parquet file.'],
  ])('is pointed at when %s is wrong', async (format, file, message) => {
    await expect(read(file, { settings: { format } })).rejects.toMatchObject({
      message,
      setting: 'format',
      found: { format },
    });
  });
});

test('a name that ends in .tsv settles a doubt about the separator', async () => {
  const { cells } = await read('id\tstreet, town, code\n1\tQuay, Hull, HU1\n', { name: 'sites.tsv' });
  expect(cells[1]).toEqual(['1', 'Quay, Hull, HU1']);
});

test.each([
  ['backslash', 'a,b\n"5\\" nail, bent",x\n', '5" nail, bent'],
  ['single', "a,b\n'Jo''s, Hull',x\r\n", "Jo's, Hull"],
  ['none', 'a\tb\r\n"Best" tea\tx\r\n', '"Best" tea'],
])('quoting can be %s', async (quoting, file, cell) => {
  expect(await read(file, { settings: { quoting } })).toMatchObject({
    cells: [
      ['a', 'b'],
      [cell, 'x'],
    ],
    settings: { quoting },
    notes: [],
  });
});

test('a space after each comma is kept with a note, until it is chosen as part of the separator', async () => {
  const file = 'id, name\r\n1, Acme\r\n2, "Bolt, Inc"\r\n';
  expect((await read(file)).notes[0]).toContain('choose comma and space');
  expect(await read(file, { settings: { separator: ', ' } })).toMatchObject({
    cells: [
      ['id', 'name'],
      ['1', 'Acme'],
      ['2', 'Bolt, Inc'],
    ],
    notes: [],
  });
});

test('the source is closed when a preview has enough', async () => {
  let closed = false;
  async function* endless() {
    try {
      for (;;) yield Buffer.from(OBJECTS.repeat(1000));
    } finally {
      closed = true;
    }
  }
  expect((await readTable(endless(), { maxRows: 3 })).table.rowCount).toBe(3);
  expect(closed).toBe(true);
});

test('only stored settings that name no edition are read in the first', async () => {
  const { settings } = await read(OBJECTS, { settings: { format: 'jsonl' } });
  const again = (stored) => readAgain(inChunks(OBJECTS), { name: 'log', settings: stored });
  expect((await again(settings)).settings.edition).toBe(2);
  expect((await again({ format: 'jsonl' })).settings.edition).toBeUndefined();
});
