import { read as readBinary, write as writeBinary } from '@e965/xlsx';
import { writeXlsx } from 'hucre/xlsx';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { FileError } from '../index';
import { textsIn, zipOf } from '../testing/archives';
import { read, sample } from '../testing/files';
import { cell, SHEET, text, workbookOf } from '../testing/workbooks';

/** A sample with other XML for its rows. */
async function withRows(rows: string, change = (xml: string) => xml) {
  const parts = await textsIn(sample('kinds.xlsx'));
  const xml = parts[SHEET].replace(/<sheetData>.*<\/sheetData>/s, `<sheetData>${rows}</sheetData>`);
  return zipOf({ ...parts, [SHEET]: change(xml) });
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['kinds.xlsx', 'Europe/Berlin'],
  ['kinds.xlsx', 'Pacific/Honolulu'],
  ['kinds-1904.xlsx', 'Pacific/Kiritimati'],
])('the cells of %s are as they were shown, in %s', async (name, zone) => {
  vi.stubEnv('TZ', zone);
  const { cells, notes } = await read(sample(name));
  expect(Object.fromEntries(cells)).toEqual({
    kind: 'value',
    number: '4711',
    code: '00417',
    time: '16:30',
    date: '2025-03-30',
    moment: '2025-03-30T02:30:00',
    duration: '1452:00',
    noise: '0.8',
    money: '1234.50',
    truth: 'TRUE',
    text: ' 007\r\n',
    formula: '4712',
    'text formula': 'ab',
    error: '#DIV/0!',
    rich: 'Acme & Sons',
  });
  expect(notes).toEqual([]);
});

describe('sheets', () => {
  const book = sample('sheets.xlsx');
  const sheets = ['Lists', 'Empty', 'Stock', 'Stray', 'Sparse'];

  test('the first that can be seen and has cells is read, with notes on what differs from the screen', async () => {
    const reading = await read(book);
    expect(reading).toMatchObject({
      cells: [
        ['site', 'item', 'count'],
        ['Hull', 'Tea 😀', '3'],
        ['', 'Jam', '4'],
        ['York', 'Oil', ''],
      ],
      settings: { format: 'xlsx', sheet: 'Stock', headerLine: 3 },
      sheets,
      notes: [
        expect.stringContaining('5 sheets, and “Stock” was read'),
        'Passed over rows 1–2, above the header on row 3.',
        'Passed over row 6, with nothing in any cell.',
        expect.stringContaining('Merged cells start on row 4.'),
        expect.stringContaining('Formulas on row 7 were saved without their values'),
        'Read hidden row 5 too.',
        'Read hidden column 3 too.',
      ],
    });
    expect((await read(book, { settings: reading.settings })).cells).toEqual(reading.cells);
  });

  test('a cover is passed over, unless the other sheets are no better', async () => {
    const cover = { name: 'Read me', rows: [['Stock'], ['As counted in March']] };
    const sheetRead = async (rows) =>
      (await read(await writeXlsx({ sheets: [cover, { name: 'Data', rows }] }))).settings.sheet;
    expect(
      await sheetRead([
        ['id', 'name'],
        [1, 'Acme'],
      ]),
    ).toBe('Data');
    expect(await sheetRead([['More notes']])).toBe('Read me');
  });

  test('the sheet and its header row can be chosen', async () => {
    expect((await read(book, { settings: { sheet: 'Lists' } })).cells).toEqual([['secret']]);
    expect((await read(book, { settings: { sheet: 'Stock', headerLine: 4 } })).cells[0]).toEqual([
      'Hull',
      'Tea 😀',
      '3',
    ]);
  });

  test.each([
    [{ sheet: 'April' }, 'no sheet of that name'],
    [{ sheet: 'Empty' }, 'The sheet is empty'],
    [{ sheet: 'Stock', headerLine: 2 }, 'nothing on row 2'],
    [{ sheet: 'Stray' }, 'The cell ALL2 is over the limit of 500 columns'],
    [{ sheet: 'Sparse' }, 'over the limit of 3,000,000 cells'],
  ])('%j is refused, and the other sheets are still on offer', async (settings, message) => {
    await expect(read(book, { settings })).rejects.toMatchObject({
      message: expect.stringContaining(message),
      found: { format: 'xlsx', sheets },
    });
  });
});

describe('as other programs write it', () => {
  const rows = `<row>${text('a')}${text('b')}</row><row>${text('Dock 2\r\nHull')}<c><v>7</v></c></row>`;
  const cells = [
    ['a', 'b'],
    ['Dock 2\nHull', '7'],
  ];

  test('with no cell references, and CRLF in the XML for a line break', async () => {
    expect((await read(await withRows(rows))).cells).toEqual(cells);
  });

  test('with a prefix on each tag', async () => {
    const prefixed = (xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:').replace('xmlns=', 'xmlns:x=');
    expect((await read(await withRows(rows, prefixed))).cells).toEqual(cells);
  });

  test('with rich text in the last cell, and formulas that give nothing below the table', async () => {
    const rich = '<c t="inlineStr"><is><r><t>B</t></r><r><t>olt</t></r></is></c>';
    const nothing = '<row><c t="str"><f>""</f><v></v></c></row>';
    expect(await read(await withRows(`<row>${text('a')}</row><row>${rich}</row>${nothing}`))).toMatchObject({
      cells: [['a'], ['Bolt']],
      notes: [],
    });
  });
});

test.each([
  [
    'long ids',
    [cell('9123456789012344'), cell('9123456789012345')],
    ['9123456789012344', '9123456789012345'],
    ['9123456789012340', '9123456789012340'],
  ],
  [
    'units that differ',
    [cell(2, 1), cell(2, 2), cell(-3, 3), cell(3, 4)],
    ['2 kg', '2 lb', '-£3.00', '3.00 €'],
    ['2', '2', '-3.00', '3.00'],
  ],
  ['one unit', [cell(2, 1), cell(3)], ['2', '3'], ['2', '3']],
  [
    'odd dates',
    [cell(-5385, 5), cell(3, 5), cell(20250304, 5)],
    ['1885-04-02', '1900-01-03', '20250304'],
    ['-5385', '1900-01-03', '20250304'],
  ],
  [
    'a phonetic guide',
    ['<c t="inlineStr"><is><t>東</t><rPh><t>ヒガシ</t></rPh></is></c>'],
    ['東'],
    ['東ヒガシ'],
  ],
  ['cells with no value', ['<c t="b"/>', cell(1)], ['', '1'], ['FALSE', '1']],
])('%s: read rightly, and as before for a file that version 0.1 imported', async (_, cells, now, before) => {
  const patterns = ['0" kg"', '0\\ \\l\\b', '£0.00', '0.00 [$€-407]', 'd/m/yy'];
  const file = await workbookOf([[text('x')], ...cells.map((one) => [one])], { patterns });
  expect((await read(file)).cells.flat()).toEqual(['x', ...now]);
  expect((await read(file, { isFirstEdition: true })).cells.flat()).toEqual(['x', ...before]);
});

test('a phone number among dates is a number, and a text formula with no value gets a note', async () => {
  const rows = [
    ['a', 'b'].map(text),
    [cell(1743300000, 1), '<c t="str"><f>A2</f></c>'],
    [cell(1e300, 2), text('&#147;&#x41;')],
  ];
  expect(await read(await workbookOf(rows, { patterns: ['d/m/yy', '[h]:mm'] }))).toMatchObject({
    cells: [
      ['a', 'b'],
      ['1743300000', ''],
      ['1e+300', '\x93A'],
    ],
    notes: [expect.stringContaining('Formulas on row 2 were saved without')],
  });
});

test('parts are found wherever they are, and a short list is no cover', async () => {
  const rows = ['code', 'A1', 'B2', 'C3'].map((code) => [text(code)]);
  const parts = await textsIn(await workbookOf(rows, { other: [['k', 'v'].map(text)] }));
  const atRoot = Object.entries(parts).map((part) => part.map((one) => one.replaceAll('xl/', '')));
  expect((await read(await zipOf(Object.fromEntries(atRoot)))).cells.flat()).toEqual([
    'code',
    'A1',
    'B2',
    'C3',
  ]);
});

test('a sheet may have no header, and a preview of a long one still sees what follows its rows', async () => {
  const rows = Array.from({ length: 9000 }, (_, row) => [cell(row), text('x')]);
  const change = (xml: string) =>
    xml.replace('</sheetData>', '$&<mergeCells><mergeCell ref="A1:A2"/></mergeCells>');
  const { cells, notes } = await read(await workbookOf(rows, { change }), {
    settings: { headerLine: 0 },
    maxRows: 1,
  });
  expect([cells.slice(1), notes]).toEqual([
    [['0', 'x']],
    [expect.stringContaining('Merged cells start on row 1')],
  ]);
});

test.each(['stock.xls', 'stock.ods'])(
  '%s gives the table that the same sheet gives as XLSX',
  async (name) => {
    const [{ cells, notes, sheets }, expected] = [await read(sample(name)), await read(sample('stock.xlsx'))];
    expect({ cells, notes, sheets }).toEqual({
      cells: expected.cells,
      notes: expected.notes,
      sheets: expected.sheets,
    });
    expect(cells[1]).toEqual([
      '00417',
      'Tea  😀\nloose',
      '1234.50',
      '7%',
      '2025-03-30',
      '16:30',
      '36:00',
      '2 kg',
      'TRUE',
      '834',
    ]);
  },
);

test('so does XLSB', async () => {
  const { SheetNames, Sheets } = readBinary(sample('stock.xlsx'), { cellNF: true });
  const file = writeBinary(
    { SheetNames, Sheets },
    {
      type: 'buffer',
      bookType: 'xlsb',
    },
  );
  expect((await read(file)).cells).toEqual((await read(sample('stock.xlsx'))).cells);
});

test.each(['stock.xls', 'stock.ods'])('%s is refused if it is cut off', async (name) => {
  await expect(read(sample(name).subarray(0, 3000))).rejects.toThrow('cut off');
});

/** The sample, with a field of its sheet's entry in the archive's directory overwritten. */
function declaring(offset: number, value: number) {
  const file = sample('kinds.xlsx');
  file.writeUInt32LE(value, file.lastIndexOf(SHEET) - 46 + offset);
  return file;
}
const [CHECKSUM, UNPACKED_SIZE] = [16, 24];
const mimetype = 'application/vnd.oasis.opendocument.spreadsheet';

test.each([
  ['too large unpacked', () => declaring(UNPACKED_SIZE, 2 ** 30), 'over the limit of 150 MB'],
  ['larger than it declares', () => declaring(UNPACKED_SIZE, 0), 'damaged'],
  ['altered', () => declaring(CHECKSUM, 1), 'damaged'],
  ['cut off', () => sample('kinds.xlsx').subarray(0, 3000), 'cut off'],
  ['left open', () => withRows('<row><c><v>1</v></row>'), 'damaged'],
  ['empty', () => withRows(''), 'The workbook is empty'],
  [
    'locked',
    () => writeXlsx({ sheets: [{ name: 'A', rows: [['a']] }], encryption: { password: 'x', spinCount: 1 } }),
    'protected by a password',
  ],
  ['an ODS with no sheets', () => zipOf({ mimetype, 'content.xml': '<a/>' }, 0), 'no sheet'],
  ['a broken XLSB', () => zipOf({ 'xl/workbook.bin': 'x' }), 'damaged'],
  // Held whole, these rows would take 13 GB.
  [
    'far too wide',
    () => withRows('<row><c r="XFD1"><v>1</v></c></row>'.repeat(100_000)),
    'limit of 500 columns',
  ],
  [
    'given a long cell',
    () => withRows(`<row>${text('x'.repeat(100_001))}</row>`),
    'The cell A1 is over the limit',
  ],
])('a workbook that is %s is refused for it', async (_, file, message) => {
  const error = await read(await file()).catch((error) => error);
  expect(error).toBeInstanceOf(FileError);
  expect(error.message).toContain(message);
});

test('the header is found under narrower rows, as in a CSV file', async () => {
  const rows = [
    ['Branch', 'Hull'],
    ['Item', 'Kind', 'Sum'],
    ['Tea', 'Leaf', 2.5],
    ['Jam', 'Jar', 3],
  ];
  const { settings } = await read(await writeXlsx({ sheets: [{ name: 'Sales', rows }] }));
  expect(settings.headerLine).toBe(2);
});
