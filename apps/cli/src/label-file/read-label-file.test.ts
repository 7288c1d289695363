import { tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { scratch } from '../testing/command';
import { readLabelFile } from './read-label-file';
import { labelFileText } from './rescue-labels';

const shops = tableFromRows(
  ['Id', 'City', 'Stock', 'Phone'],
  [
    ['A1', 'Leeds', '4', '555'],
    ['A2', 'Lodnon', '4', '556'],
    ['A3', 'Leeds', '7 pcs', '557'],
  ],
);
const [RIGHT, WRONG, UNSURE] = ['right', 'wrong', 'unsure'].map((kind) => ({ kind }));
const LONDON = { kind: 'corrected', value: 'London' };

let told: string;
beforeEach(() => {
  told = '';
  const spy = vi.spyOn(process.stderr, 'write').mockImplementation((text) => {
    told += text;
    return true;
  });
  return () => spy.mockRestore();
});

const read = (text: string, key?: string, table = shops) =>
  readLabelFile(scratch({ labels: text })('labels'), table, key);

test.each([
  ['row,City\n2,London\n', undefined, [UNSURE, LONDON, UNSURE, UNSURE]],
  ['stock;CITY;Row number\r\n4;London; 2.0\r\n', undefined, [UNSURE, LONDON, RIGHT, UNSURE]],
  ['{"row":2,"City":"‹wrong›","Stock":"‹unsure›"}\n', undefined, [UNSURE, WRONG, UNSURE, UNSURE]],
  ['line,City\n2,London\n', 'line', [UNSURE, LONDON, UNSURE, UNSURE]],
  ['City,Id\nLondon,A2\n', undefined, [RIGHT, LONDON, UNSURE, UNSURE]],
  ['City,Id\nLondon, A2\n', undefined, [UNSURE, LONDON, UNSURE, UNSURE]],
  ['Id,Phone\nA2,555\n', 'id', [RIGHT, UNSURE, UNSURE, { kind: 'corrected', value: '555' }]],
  ['City,Stock\nLodnon,4\n', 'City', [UNSURE, RIGHT, RIGHT, UNSURE]],
])('%j with the key %s labels the second row', async (text, key, cells) => {
  expect(await read(text, key)).toEqual([{ row: 1, cells }]);
});

test('a table’s own column called "row" is a key, and its repeated names keep their order', async () => {
  const seats = tableFromRows(
    ['row', 'City', 'City'],
    [
      ['2', 'Hull', 'Lodnon'],
      ['1', 'Ely', 'Bath'],
    ],
  );
  expect(await read('row,City,City\n2,Hull,London\n', undefined, seats)).toEqual([
    { row: 0, cells: [RIGHT, RIGHT, LONDON] },
  ]);
  await expect(read('row,City\n2,London\n', undefined, seats)).rejects.toThrow('2 columns called "City"');
});

test.each(
  [
    ['row,Town\n2,London\n', undefined, 'no column "Town". It has "Id", "City"'],
    ['row,City,city\n2,a,b\n', undefined, 'the column "City" twice'],
    ['row,City\n0,London\n', undefined, 'Label 1 is for row "0", but the table has rows 1 to 3'],
    ['row,City\n1,Leeds\n4,London\n', undefined, 'Label 2 is for row "4"'],
    ['row,City\n,London\n', undefined, 'Label 1 is for row ""'],
    ['row,City\n2,London\n1,Leeds\n2,York\n', undefined, 'Labels 1 and 3 are both for row 2'],
    ['Id,City\nA2,London\nA9,York\n', undefined, 'Label 2 has "A9" in "Id", which names no row'],
    ['City,Stock\nLeeds,7\n', 'City', 'as do both rows 1 and 3'],
    ['City,Stock\nLeeds,7\n', undefined, 'No column says which rows'],
    ['Id,Phone\nA2,555\n', undefined, '"Id" and "Phone" point to different rows'],
    ['Id,City\nA2,London\n', 'Phone', 'no column "Phone" for --label-key'],
    ['row\n2\n', undefined, 'no column of right values'],
    ['row,City\n', undefined, 'no rows under it'],
    ['row,City\n1,Leeds\n2,London,UK\n3,Leeds\n', undefined, 'Line 3 has too many fields'],
    ['row, City\n2, London\n', undefined, '" London", has spaces around it'],
    [`row,City\n${'1,Leeds\n'.repeat(1001)}`, undefined, 'use --truth'],
  ].map(([text, key, message]) => [message, text, key]),
)('refuses: %s', async (message, text, key) => {
  await expect(read(text, key)).rejects.toThrow(message);
});

test('says what may not have been meant', async () => {
  await read('row,Id,City,Stock\n2,A2,London,4\n');
  expect(told).toMatch(/^\S+ 1 row, found by number, with 1 correction.\n$/);
  await read('row,Id,City,Stock\n3,A2,London,\n');
  expect(told).toMatch(/blanks empty 1 cell.*changes most cells of 1 row \(3\)/s);
  await read('row,Phone\n1,555.0\n2,556.0\n');
  expect(told).toContain('changes "Phone" in every row, as in 555 → 555.0');
});

test('labels that were rescued are read as they were given, under any header', async () => {
  const name = fc.constantFrom('', 'row', 'Row', '#', 'a', 'A', 'a,b');
  const cell = fc.constantFrom(
    RIGHT,
    WRONG,
    UNSURE,
    LONDON,
    ...['', 'a "b",\nc', '=1;2'].map((value) => ({ kind: 'corrected', value })),
  );
  const property = fc.asyncProperty(
    fc.array(fc.tuple(name, cell, cell), { minLength: 1, maxLength: 5 }),
    async (columns) => {
      const header = columns.map(([title]) => title);
      const table = tableFromRows(header, [header.map(() => ' x'), header.map(() => 'y')]);
      const labels = [1, 0].map((row) => ({ row, cells: columns.map((column) => column[row + 1]) }));
      expect(await read(labelFileText(table, labels), undefined, table)).toEqual(labels);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
