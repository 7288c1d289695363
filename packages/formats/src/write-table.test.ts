import { tableFromRows, withWrites } from '@emend/table';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError, FORMAT_NAMES, writeTable } from './index';
import { textsIn } from './testing/archives';
import { read, written } from './testing/files';

const NAMED_BY_KEY = ['jsonl', 'json', 'parquet'];

describe.each(FORMAT_NAMES)('%s', (format) => {
  const roundTrip = async ([header, ...rows]) =>
    (await read(await written(tableFromRows(header, rows), { format }))).cells;

  test('any table is read back as it was written, with no name or settings given', async () => {
    const awkward = fc.constantFrom(
      ...'a1 ,;\t|"\'\n\r\0\x01\x1B\x7F\x85\\#=<&{._é😀\uFEFF\uFFFD\uFFFF\u00A0\u2028',
      ...[
        'sep=',
        '\r\n',
        '_x000D_',
        '_x000D',
        '_x005F_',
        '&amp;',
        ']]>',
        '__proto__',
        '00',
        '1.10',
        'null',
        'TRUE',
        '#N/A',
      ],
    );
    const cell = fc.string({ unit: awkward, maxLength: 4 });
    // In a text file, a header that is largely NUL is refused as UTF-16.
    const name = format.endsWith('sv') ? cell.filter((text) => !text.includes('\0')) : cell;
    const names = NAMED_BY_KEY.includes(format) ? fc.uniqueArray : fc.array;
    const tables = fc.integer({ min: 1, max: 4 }).chain((width) => {
      const size = { minLength: width, maxLength: width };
      return fc.tuple(
        names(name, size),
        fc.array(fc.array(cell, size), { minLength: format.startsWith('json') ? 1 : 0 }),
      );
    });
    const property = fc.asyncProperty(tables, async ([header, rows]) => {
      expect(await roundTrip([header, ...rows])).toEqual([header, ...rows]);
    });
    await fc.assert(property, { seed: 1, numRuns: format === 'xlsx' ? 100 : 200 });
  });

  test.each([
    [[['code'], ['00417'], ['12e3'], ['']]],
    [
      [
        ['a', 'b'],
        ['', ''],
      ],
    ],
    [
      [
        ['', '__proto__', 'Cost/Unit (net)', 'a.b', '2024'],
        ['1', '2', '3', '4', '5'],
      ],
    ],
    [
      [
        ['id', 'name'],
        ['Ac\0me', 'D:\\new\\tax'],
        ['Hull\u00A0', 'Hull'],
      ],
    ],
    [
      [
        ['a', 'b', 'c', 'd'],
        ['=1+1', '@SUM(A1)', '-5', '+44 20 7946 0000'],
      ],
    ],
  ])('%j comes back', async (cells) => {
    expect(await roundTrip(cells)).toEqual(cells);
  });

  test('repeated headers come back, or are refused before anything is written', async () => {
    const cells = [
      ['id', 'x', 'x'],
      ['1', '2', '3'],
    ];
    if (!NAMED_BY_KEY.includes(format)) return expect(await roundTrip(cells)).toEqual(cells);
    await expect(writeTable(tableFromRows(cells[0], []), { format })).rejects.toThrow(
      'Columns 2 and 3 have the same name',
    );
  });

  test('a row that was set aside is written whole, or refused by its line', async () => {
    const { table, setAside } = await read('a,b\n1,2\n3,4,5\n6,7\n');
    if (NAMED_BY_KEY.includes(format))
      return expect(writeTable(table, { format, setAside })).rejects.toThrow('Line 3 was set aside');
    const back = await read(await written(table, { format, setAside }));
    expect(format === 'xlsx' ? back.cells[2] : back.setAside[0].fields).toEqual(['3', '4', '5']);
  });

  test('a preview stops at maxRows', async () => {
    const rows = Array.from({ length: 300 }, (_, row) => [`${row}`, 'x']);
    const file = await written(tableFromRows(['id', 'name'], rows), { format });
    expect((await read(file, { maxRows: 2 })).cells).toEqual([['id', 'name'], ...rows.slice(0, 2)]);
  });
});

test('a workbook holds text, never a formula, and needs no apostrophes', async () => {
  const file = await written(tableFromRows(['=a'], [['=1+1'], ['@SUM(A1)'], ['-5']]), {
    format: 'xlsx',
    forSpreadsheets: true,
  });
  const sheet = (await textsIn(file))['xl/worksheets/sheet1.xml'];
  expect(sheet.match(/<c .*?<\/c>/g)).toEqual(
    ['=a', '=1+1', '@SUM(A1)', '-5'].map((text) =>
      expect.stringContaining(`t="inlineStr"><is><t>${text}</t></is>`),
    ),
  );
});

test('a cell too long for a workbook is refused by its place, unless no row holds it any more', async () => {
  const table = tableFromRows(
    ['id', 'text'],
    [
      ['1', 'x'.repeat(32_767)],
      ['2', 'x'.repeat(32_768)],
    ],
  );
  await expect(writeTable(table, { format: 'xlsx' })).rejects.toThrow(
    /cell in column 2 of row 2 .* 32,767 characters/,
  );
  const columns = table.columns.with(1, withWrites(table.columns[1], [{ row: 1, value: 'short' }]));
  const { cells } = await read(await written({ ...table, columns }, { format: 'xlsx' }));
  expect(cells.map(([, text]) => text.length)).toEqual([4, 32_767, 5]);
});

test('more rows than a sheet holds are refused', async () => {
  const rowCount = 1_048_576;
  const table = { header: ['a'], columns: [{ values: ['x'], codes: new Uint32Array(rowCount) }], rowCount };
  await expect(writeTable(table, { format: 'xlsx' })).rejects.toThrow(FileError);
});

test('Parquet is written a row group at a time', async () => {
  const rowCount = 1500;
  const column = {
    values: ['a', 'b', 'c'],
    codes: Uint32Array.from({ length: rowCount }, (_, row) => row % 3),
  };
  const header = Array.from({ length: 400 }, (_, index) => `c${index}`);
  const table = { header, columns: header.map(() => column), rowCount };
  const chunks = [];
  for await (const chunk of await writeTable(table, { format: 'parquet' })) chunks.push(chunk);
  expect(chunks).toHaveLength(3);
  expect((await read(Buffer.concat(chunks))).table.columns[399]).toEqual(column);
});
