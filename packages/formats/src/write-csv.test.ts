import { tableFromRows } from '@emend/table';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { joiner } from './csv-style';
import { MANY, manyRows, read } from './testing/files';
import { writeCsv } from './write-csv';

const write = (...input: Parameters<typeof writeCsv>) => [...writeCsv(...input)].join('');

test('any table is read back as it was written, with no settings given', async () => {
  const awkward = fc.constantFrom(...'a1 ,;\t|"\n\r\0\\#=é😀\uFEFF\uFFFD\u00A0', 'sep=', '\r\n');
  const cell = fc.string({ unit: awkward, maxLength: 4 });
  const name = cell.filter((text) => !text.includes('\0'));
  const tables = fc.integer({ min: 1, max: 4 }).chain((width) => {
    const size = { minLength: width, maxLength: width };
    return fc.tuple(fc.array(name, size), fc.array(fc.array(cell, size)));
  });
  const property = fc.asyncProperty(tables, async ([header, rows]) => {
    expect((await read(write(tableFromRows(header, rows)))).cells).toEqual([header, ...rows]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a row is written as the library would write it whole', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,\t"\n\r-é\uFEFF'), maxLength: 3 });
  const rows = fc.array(cell, { minLength: 2 }).filter((row) => row.some(Boolean));
  const property = fc.property(rows, fc.constantFrom(',', '\t'), (row, separator) => {
    const header = row.map(() => 'h');
    expect(write(tableFromRows(header, [row]), { separator })).toBe(
      `${Papa.unparse([header, row], { delimiter: separator, newline: '\n' })}\n`,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('in every style, a row is written as its fields would be joined', () => {
  const odd = fc.constantFrom(...' ,;|\t"\'\\\n\r\v-=@§é，あ\u00A0\u2003\u3000\uFEFF', 'sep=', '\ud800');
  const unit = fc.oneof({ arbitrary: fc.constantFrom('a', '1', 'abc'), weight: 2 }, odd);
  const row = fc.array(fc.string({ unit, maxLength: 5 }), { minLength: 1, maxLength: 3 });
  const styles = fc.record({
    separator: fc.constantFrom(',', '\t', ' ', '§'),
    quoting: fc.constantFrom('double', 'double', 'single', 'backslash', 'none'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    forSpreadsheets: fc.boolean(),
    isOwnDialect: fc.boolean(),
  });
  const property = fc.property(row, styles, (cells, style) => {
    expect(write(tableFromRows(cells, [cells]), { ...style, hasHeader: false, hasMark: false })).toBe(
      joiner(style)(cells).toWellFormed() + style.lineEnd,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  'code\n00417\n12e3\n""\n',
  'a,b\n"",""\n1,\n',
  '"",x,x,__proto__,Cost/Unit (net)\n1,2,3,4,5\n',
  'id,name\n1,Ac\0me\n2,D:\\new\\tax\n3,=1+1\n',
  'id,name\n0,a,b\n1,Acme\n2,c,d\n3,e,f\n4,Bolt\n5,Core\n6,"g,h",i\n',
])('%j comes back byte for byte, with the rows set aside in their places', async (file) => {
  const { table, setAside } = await read(file);
  expect(write(table, { setAside })).toBe(file);
});

test('a large table comes in chunks', async () => {
  const { table } = await read(`id,name\n${manyRows}`);
  const chunks = [...writeCsv(table)];
  expect(table.rowCount).toBe(MANY);
  expect(chunks.length).toBeGreaterThan(3);
  expect(chunks.join('')).toBe(`id,name\n${manyRows}`);
});

test('for spreadsheets, formulas are disarmed wherever they stand, and numbers are left alone', async () => {
  const formulas = ['=1+1', '@SUM(A1)', '+44 20 7946 0000', '-1+A1', '-E5', ' =1', '\t1', '=1\n+2', '-5\n=1'];
  const harmless = ['-5', '+3', '-1.5e-3', '-1,200.50', '-4%', '-', 'a=b', ''];
  const table = tableFromRows(
    ['=head'],
    [...formulas, ...harmless].map((value) => [value]),
  );
  const setAside = [{ line: 2, beforeRow: 0, fields: ['1', '=aside'] }];
  const file = write(table, { setAside, forSpreadsheets: true });
  const reading = await read(file);
  expect(file[0]).toBe('\uFEFF');
  expect(reading.cells.flat()).toEqual(["'=head", ...formulas.map((value) => `'${value}`), ...harmless]);
  expect(reading.setAside[0].fields).toEqual(['1', "'=aside"]);
});
