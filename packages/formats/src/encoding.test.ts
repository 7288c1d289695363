import { expect, test } from 'vitest';
import { ENCODINGS, encodingNamed, readingSettingsSchema } from './index';
import { MANY, manyRows, raw, read } from './testing/files';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
/** In Windows-1251, where А to я are in order from 0xC0. */
const cyrillic = (text: string) =>
  raw(text.replace(/[А-я]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x410 + 0xc0)));

test.each([
  ['utf-16le', utf16('\uFEFFitem\tprice\r\nCafé\t€5\r\n')],
  ['utf-16be', utf16('\uFEFFitem\tprice\r\nCafé\t€5\r\n').swap16()],
  ['windows-1252', raw('item,price\r\nCaf\xE9,\x805\r\n')],
  ['utf-8', 'item,price\nCafé,€5\n'],
])('%s is detected', async (encoding, file) => {
  expect(await read(file)).toMatchObject({
    cells: [
      ['item', 'price'],
      ['Café', '€5'],
    ],
    settings: { encoding },
  });
});

test.each([
  [raw('sku,p\nA1,\xA35\nB2,\xA37\n'), '£7'],
  [raw('k,t\n1,20\xB0C\n2,5\xB5m\n'), '5µm'],
  [raw('name,city\nS\xF8ren,Malm\xF6\nBj\xF6rk,\xC5rhus\n'), 'Århus'],
  [cyrillic('имя,город\nИван Петров,Новгород\nМария Иванова,Ростов\n'), 'Ростов'],
])('Western is preferred, unless the words clearly say otherwise (%#)', async (file, lastCell) => {
  expect((await read(file)).cells.flat().at(-1)).toBe(lastCell);
});

test('an encoding that cannot decode the file is not chosen, and the guess is noted', async () => {
  const { notes } = await read(cyrillic('имя,город\nИван Петров,Москва\n'));
  expect(notes).toEqual([expect.stringContaining('If letters look wrong, choose another encoding')]);
});

test('a detected legacy encoding is noted, and a chosen one is not', async () => {
  const file = raw('a,b\n1,Caf\xE9\n');
  expect((await read(file)).notes).toEqual([expect.stringContaining('read as Western (Windows-1252)')]);
  expect((await read(file, { settings: { encoding: 'windows-1252' } })).notes).toEqual([]);
});

test('a chosen encoding overrules detection', async () => {
  const { cells } = await read(raw('a,b\n1,\xCC\xE8\xF0\n'), { settings: { encoding: 'windows-1251' } });
  expect(cells[1]).toEqual(['1', 'Мир']);
});

test.each([
  ['far past the sample', raw(`id,name\n${manyRows}1,Caf\xE9\n2,Bolt\n`), {}, MANY + 2],
  ['after a true U+FFFD', raw('a,b\n1,\xEF\xBF\xBD\n2,"x\n\xFF"\n'), { encoding: 'utf-8' }, 4],
  ['cut off at the end', raw('a,b\n1,\xE2\x82'), { encoding: 'utf-8' }, 2],
  [
    'in a file that is otherwise UTF-8',
    Buffer.concat([Buffer.from(`a,b\n${'1,é\n'.repeat(20)}`), raw('2,\xE9\n')]),
    {},
    22,
  ],
  ['in UTF-16', utf16('\uFEFFa,b\n1,2\n3,\uD800x\n'), {}, 3],
  ['in Shift JIS', raw('a,b\n1,\x82\xA0\n2,\x82\n'), { encoding: 'shift_jis' }, 3],
])('a bad byte %s is refused with its line', async (_, file, settings, line) => {
  await expect(read(file, { settings })).rejects.toMatchObject({
    message: expect.stringContaining(`Line ${line} has bytes that are not`),
    setting: 'encoding',
  });
});

test('UTF-16 without a byte order mark is refused until it is chosen', async () => {
  const file = utf16('a,b\n1,2\n');
  await expect(read(file)).rejects.toThrow('If the file was saved as UTF-16');
  expect((await read(file, { settings: { encoding: 'utf-16le' } })).cells[1]).toEqual(['1', '2']);
});

test('every encoding on offer is valid, and goes by its own name', () => {
  for (const { value } of ENCODINGS) {
    expect(encodingNamed(value)).toBe(value);
    expect(readingSettingsSchema.safeParse({ separator: ',', encoding: value, headerLine: 1 }).success).toBe(
      true,
    );
  }
  expect(['Latin1', 'UTF8', 'base64'].map(encodingNamed)).toEqual(['windows-1252', 'utf-8', undefined]);
});

test.each([{ separator: '"' }, { separator: '' }, { encoding: 'hex' }, { headerLine: -1 }])(
  '%j is not valid',
  (bad) => {
    expect(
      readingSettingsSchema.safeParse({ separator: ',', encoding: 'utf-8', headerLine: 1, ...bad }).success,
    ).toBe(false);
  },
);
