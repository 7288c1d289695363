import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { ENCODINGS } from './choices';
import { inChunks, raw, read, written } from './testing/files';

async function rewritten(file, settings = {}, options = {}, table?) {
  const reading = await read(file, { settings });
  const original = { name: 'in.csv', open: () => inChunks(file), reading, mayKeepRest: true };
  const { setAside } = reading;
  return written(table ?? reading.table, { format: 'csv', setAside, original, ownDialect: true, ...options });
}

test.each([
  [raw('Ware;Last (kg, netto)\r\nK\xE4se \x80;1,50\r\n"a;b";"x\ny"\r\n"";""\r\n1;2;3\r\n'), {}],
  [Buffer.from('\uFEFFid|name\r1|Zoë\r2|"a|b"\r'), {}],
  [Buffer.from('\uFEFFid\tname\r\n1\t😀\r\n', 'utf16le'), {}],
  [Buffer.from('\uFEFFid\tname\n1\tZoë\n', 'utf16le').swap16(), {}],
  [Buffer.from('Kosten\n1,50\n2,25\n'), {}],
  [Buffer.from("a,b\n'Jo''s',x\n"), { quoting: 'single' }],
  [Buffer.from('a,b\n"5\\" nail",D:\\\n'), { quoting: 'backslash' }],
  [Buffer.from('a\tb\n"Best" tea\t 12" \n'), { quoting: 'none' }],
  [Buffer.from('a, b\n1,5, "x, y"\n"", ""\n'), { separator: ', ' }],
  [Buffer.from('1;Acme\n2;Bolt\n'), { headerLine: 0 }],
])('file %# comes back byte for byte in its own dialect', async (file, settings) => {
  expect(await rewritten(file, settings)).toEqual(file);
});

test.each(ENCODINGS)('$value can be written', async ({ value: encoding }) => {
  const original = encoding.startsWith('utf-16') ? Buffer.from('a,b', 'utf16le') : Buffer.from('a,b');
  if (encoding === 'utf-16be') original.swap16();
  const file = await rewritten(original, { encoding }, {}, tableFromRows(['a', 'b'], [['D:\\~', '2']]));
  expect((await read(file, { settings: { encoding } })).cells[1]).toEqual(['D:\\~', '2']);
});

test('without its own dialect, only the lack of a header is kept', async () => {
  const file = await rewritten('\uFEFF1;Acme\r\n', { headerLine: 0 }, { ownDialect: false });
  expect(file.toString()).toBe('1,Acme\n');
});

test('for spreadsheets, formulas are disarmed in any dialect, and only Unicode gets a mark', async () => {
  const options = { forSpreadsheets: true };
  expect(await rewritten(raw('a;b\n=1;\xE9\n'), { quoting: 'none' }, options)).toEqual(
    raw("a;b\n'=1;\xE9\n"),
  );
  expect(`${await rewritten('a;b\n=1;2\n', {}, options)}`).toBe('\uFEFFa;b\n"\'=1";2\n');
});

test.each([
  [{ encoding: 'windows-1252' }, 'Łódź', 'has “Ł”, which Western (Windows-1252) lacks'],
  [{ encoding: 'shift_jis' }, '東京😀', 'has “😀”'],
  [{ quoting: 'none' }, 'x;y', 'has a separator or a line break'],
  [{ quoting: 'none' }, 'x\ny', 'has a separator or a line break'],
  [{ quoting: 'backslash' }, 'x;y\\', 'ends in a backslash'],
])('under %j, %j is refused by its place', async (settings, cell, why) => {
  const table = tableFromRows(['a', 'b'], [['1', cell]]);
  await expect(rewritten('a;b\n1;2\n', settings, {}, table)).rejects.toThrow(`column 2 of row 1 ${why}`);
});
