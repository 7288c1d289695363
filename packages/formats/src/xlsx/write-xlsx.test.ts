import { keepRows, type Table, tableFromRows, withWrites } from '@emend/table';
import fc from 'fast-check';
import { readXlsx as readIndependently } from 'hucre/xlsx';
import { describe, expect, test } from 'vitest';
import { textsIn, zipOf } from '../testing/archives';
import { inChunks, read, sample, written } from '../testing/files';
import { cell, SHEET, text, workbookOf } from '../testing/workbooks';

type Options = { rows?: number[]; mayKeepRest?: boolean; markChanges?: boolean; isXlsm?: boolean };
type Repair = [row: number, column: number, value: string];

const repaired = (table: Table, repairs: Repair[]): Table => ({
  ...table,
  columns: table.columns.map((cells, index) =>
    withWrites(
      cells,
      repairs.filter(([, column]) => column === index).map(([row, , value]) => ({ row, value })),
    ),
  ),
});

async function givenBack(
  file: Buffer | string,
  repairs: Repair[],
  { rows, mayKeepRest = true, ...options }: Options = {},
) {
  const reading = await read(file);
  const original = { name: 'book', open: () => inChunks(file), reading, rows, mayKeepRest };
  let table = repaired(reading.table, repairs);
  if (rows)
    table = { ...table, columns: table.columns.map((cells) => keepRows(cells, rows)), rowCount: rows.length };
  const bytes = await written(table, { format: 'xlsx', original, ...options });
  const { sheets } = await readIndependently(bytes, { readStyles: true });
  return {
    bytes,
    parts: await textsIn(bytes),
    sheets,
    values: sheets[0].rows,
    at: (place: string) => sheets[0].cells?.get(place),
  };
}

const formula = (source: string, result: number, attributes = '') =>
  `<c><f${attributes}>${source}</f><v>${result}</v></c>`;

test('with no change, a workbook comes back byte for byte', async () => {
  expect((await givenBack(sample('kinds.xlsx'), [])).bytes).toEqual(sample('kinds.xlsx'));
});

test('a repair changes its own row of its own sheet, and no other part', async () => {
  const file = sample('kinds.xlsx');
  const { parts } = await givenBack(file, [[3, 1, '2025-04-01']]);
  const before = await textsIn(file);
  const patched = before[SHEET].replace('<row r="5" spans="1:2">', '<row r="5">').replace('45746<', '45748<');
  expect(parts).toEqual({ ...before, [SHEET]: patched });
});

test.each([
  ['0.00', '12.5', 12.5, '0.00'],
  ['£#,##0.00', '-3.10', -3.1, '£#,##0.00'],
  ['00000', '00042', 42, '00000'],
  ['000\\-00', '012-34', 1234, '000\\-00'],
  ['0%', '7%', 0.07, '0%'],
  ['dd/mm/yyyy', '2025-04-01', new Date('2025-04-01'), 'dd/mm/yyyy'],
  ['dd/mm/yyyy', '1743300000', 1743300000, undefined],
  ['General', '2025-04-01', new Date('2025-04-01'), 'yyyy-mm-dd'],
  ['dd/mm/yyyy', '2025-02-30', '2025-02-30', 'dd/mm/yyyy'],
  ['dd/mm/yyyy', '1885-04-02', '1885-04-02', 'dd/mm/yyyy'],
  ['General', '00417', '00417', undefined],
  ['General', '9123456789012345', '9123456789012345', undefined],
  ['General', '=1+1', '=1+1', undefined],
  ['0.00', '', null, '0.00'],
])('among numbers in %s, a repair to “%s” is held as %j', async (pattern, repair, value, shownAs) => {
  const rows = [
    [text('id'), text('x')],
    [cell(1), cell(400, 1)],
    [cell(2), cell(401, 1)],
    [cell(3), text('oops')],
  ];
  const { values, at } = await givenBack(await workbookOf(rows, { patterns: [pattern] }), [
    [0, 1, repair],
    [2, 1, repair],
  ]);
  expect([values[1][1], values[3][1]]).toEqual([value, value]);
  expect(at('1,1')?.formula).toBeUndefined();
  expect(at('1,1')?.style?.numFmt ?? 'General').toBe(shownAs ?? 'General');
});

test('a repair takes the format of its unit, stays text among texts, and is a truth value among those', async () => {
  const truth = '<c t="b"><v>0</v></c>';
  const rows = [
    ['a', 'b', 'c'].map(text),
    [cell(2, 1), text('x'), truth],
    [cell(2, 2), text('y'), truth],
    [cell(2, 1), text('z'), truth],
  ];
  const file = await workbookOf(rows, { patterns: ['0" kg"', '0" lb"'] });
  const { values, bytes } = await givenBack(file, [
    [0, 0, '3 lb'],
    [0, 1, '12'],
    [0, 2, 'TRUE'],
  ]);
  expect(values[1]).toEqual([3, '12', true]);
  expect((await read(bytes)).cells[1]).toEqual(['3 lb', '12', 'TRUE']);
});

describe('formulas', () => {
  const rows = [
    ['n', 'double', 'array'].map(text),
    [
      cell(1),
      formula('A2*2+$A$1', 2, ' t="shared" si="0" ref="B2:B4"'),
      formula('A2:A3', 1, ' t="array" ref="C2:C3"'),
    ],
    [cell(2), formula('', 4, ' t="shared" si="0"'), cell(2)],
    [cell(3), formula('', 6, ' t="shared" si="0"'), formula('LOG10(A4)&amp;"A3"', 9)],
  ];
  const other = [
    [formula('B1', 12), formula("SUM('My data'!B:B)", 12), formula("'My data'!A2", 1), formula('Rate*2', 5)],
  ];
  const book = () => workbookOf(rows, { other });

  test('lose their saved results if they may depend on a change, and only then', async () => {
    const { values, sheets, parts } = await givenBack(await book(), [[1, 0, '20']]);
    expect(values.slice(1)).toEqual([
      [1, 2, null],
      [20, null, null],
      [3, 6, 9],
    ]);
    expect(sheets[1].rows).toEqual([[null, null, 1, null]]);
    expect(parts[SHEET].match(/<f.*?<\/f>/g)).toEqual(
      rows
        .flat()
        .join('')
        .match(/<f.*?<\/f>/g),
    );
    expect(parts['xl/workbook.xml']).toContain('<calcPr fullCalcOnLoad="1"/>');
    expect(parts).toHaveProperty(['xl/calcChain.xml']);
  });

  test('outlive the cell that they were shared from', async () => {
    const { at, values, parts } = await givenBack(await book(), [[0, 1, '7']]);
    expect(['1,1', '2,1', '3,1'].map((place) => at(place)?.formula)).toEqual([
      undefined,
      'A3*2+$A$1',
      'A4*2+$A$1',
    ]);
    expect(values.map((row) => row[1])).toEqual(['double', 7, 4, 6]);
    expect(JSON.stringify(parts)).not.toContain('calcChain');
  });

  test('give way to their values where one cell of an array is repaired', async () => {
    const { at, values } = await givenBack(await book(), [[1, 2, '7']]);
    expect([at('1,2')?.formula, values[1][2], values[2][2]]).toEqual([undefined, 1, 7]);
  });

  test('move with their rows if they read no other', async () => {
    const { at, values, sheets } = await givenBack(
      await workbookOf(rows.with(1, rows[1].with(1, rows[1][1].replace('+$A$1', ''))), { other }),
      [],
      { rows: [2, 0] },
    );
    expect(values.slice(1)).toEqual([
      [3, 6, 9],
      [1, 2, 1],
    ]);
    expect(['1,1', '1,2', '2,2'].map((place) => at(place)?.formula)).toEqual([
      'A2*2',
      'LOG10(A2)&"A3"',
      undefined,
    ]);
    expect(sheets[1].rows).toEqual([[null, null, null, null]]);
  });
});

test('a value that is put under a merge is shown, and marked on request', async () => {
  const change = (xml: string) =>
    xml.replace('</sheetData>', '$&<mergeCells count="1"><mergeCell ref="A2:A3"/></mergeCells>');
  const file = await workbookOf([['a', 'b'].map(text), [text('Hull'), cell(1)], ['<c/>', cell(2)]], {
    change,
  });
  const { sheets, values, at } = await givenBack(file, [[1, 0, 'Hull']], { markChanges: true });
  expect([values[2], sheets[0].merges]).toEqual([['Hull', 2], undefined]);
  expect(['1,0', '2,0', '2,1'].map((place) => at(place)?.style?.fill?.type)).toEqual([
    undefined,
    'pattern',
    undefined,
  ]);
});

test('a reshaped table is written under its title, and its Excel table shrinks with it', async () => {
  const rows = [
    [text('Stock')],
    [],
    ['a', 'b'].map(text),
    [cell(1), cell(45_746, 1)],
    [cell(2), cell(45_747, 1)],
    [cell(3), text('x')],
  ];
  const file = await workbookOf(rows, { patterns: ['d mmm yy'], tableAt: 'A3:B6' });
  const { values, parts, at } = await givenBack(file, [[2, 1, '2025-01-01']], { rows: [2, 1] });
  expect(values).toEqual([
    ['Stock', null],
    [null, null],
    ['a', 'b'],
    [3, new Date('2025-01-01')],
    [2, new Date('2025-03-31')],
  ]);
  expect(at('3,1')?.style?.numFmt).toBe('d mmm yy');
  expect(parts['xl/tables/table1.xml'].match(/ref="[^"]*"/g)).toEqual(['ref="A3:B5"', 'ref="A3:B5"']);
});

test('macros stay in a workbook that is named for them, and in no other', async () => {
  const parts = await textsIn(sample('kinds.xlsx'));
  const [types, relations] = ['[Content_Types].xml', 'xl/_rels/workbook.xml.rels'];
  const file = await zipOf({
    ...parts,
    [types]: parts[types].replace(/[^"]*sheet\.main/, 'application/vnd.ms-excel.sheet.macroEnabled.main'),
    [relations]: parts[relations].replace(
      '</',
      '<Relationship Id="m" Type="urn:x/vbaProject" Target="vbaProject.bin"/></',
    ),
    'xl/vbaProject.bin': 'Sub Tidy',
  });
  const kept = await givenBack(file, [[0, 1, '1']], { isXlsm: true });
  expect([kept.parts['xl/vbaProject.bin'], kept.parts[types]]).toEqual([
    'Sub Tidy',
    expect.stringContaining('macroEnabled'),
  ]);
  expect((await givenBack(file, [])).parts).toEqual(parts);
});

test('someone who may not have the rest gets a new workbook with nothing of it', async () => {
  const file = await workbookOf([['a', 'b'].map(text), [text('007'), cell(0.07, 1)]], {
    patterns: ['0%'],
    other: [[text('secret')]],
  });
  const { parts, values } = await givenBack(file, [], { mayKeepRest: false });
  expect(JSON.stringify(parts)).not.toContain('secret');
  expect(values[1]).toEqual(['007', 0.07]);
});

test('a gap in a lone column can be filled, whatever the prefix of the tags', async () => {
  const change = (xml: string) =>
    xml
      .replace('<row r="3"></row>', '')
      .replace(/<(\/?)(?=\w)/g, '<$1x:')
      .replace('xmlns=', 'xmlns:x=');
  const { values, parts } = await givenBack(
    await workbookOf([[text('n')], [cell(1)], [], [cell(3)]], { change }),
    [[1, 0, '2']],
  );
  expect(values).toEqual([['n'], [1], [2], [3]]);
  expect(parts[SHEET]).toContain('</x:row><x:row r="3"><x:c r="A3"><x:v>2</x:v></x:c></x:row><x:row r="4">');
});

test('any typed table is held as its values, in a new workbook and when patched or rewritten', async () => {
  const day = fc.integer({ min: -20_000, max: 40_000 }).map((days) => new Date(days * 86_400_000));
  const row = fc.tuple(
    fc.integer({ min: -99, max: -1 }),
    fc.integer().map((cents) => cents / 100),
    day,
    fc.boolean(),
    fc.string({ unit: fc.constantFrom(...'0=é😀<&_x\u0085 ') }).map((text) => `0${text}0`),
  );
  const header = ['change', 'price', 'day', 'paid', 'note'];
  const spelt = ([whole, price, day, paid, note]) => [
    `${whole}`,
    price.toFixed(2),
    day.toISOString().slice(0, 10),
    `${paid}`.toUpperCase(),
    note,
  ];
  const property = fc.asyncProperty(fc.array(row, { minLength: 2 }), row, async (rows, other) => {
    const csv = await written(tableFromRows(header, rows.map(spelt)), { format: 'csv' });
    const made = await givenBack(csv, []);
    expect(made.values).toEqual([header, ...rows]);
    expect((await read(made.bytes)).cells).toEqual([header, ...rows.map(spelt)]);
    const repairs = spelt(other).map((value, column): Repair => [1, column, value]);
    expect((await givenBack(made.bytes, repairs)).values).toEqual([header, ...rows.with(1, other)]);
    expect((await givenBack(made.bytes, repairs, { rows: [1, 0] })).values).toEqual([header, other, rows[0]]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
