import { describe, expect, test } from 'vitest';
import { readAgain } from './read-table';
import { inChunks, read } from './testing/files';

/** "a|b/1|2" is a header and one row. */
const grid = (text: string) => text.split('/').map((row) => row.split('|'));

describe('commas that are in cells part no columns', () => {
  test.each([
    ['Kosten\n3,20\n14,05\n', 'Kosten/3,20/14,05'],
    ['Kosten\n3\n4\n5\n-1.200,50 €\n', 'Kosten/3/4/5/-1.200,50 €'],
    ['Kosten (kg, brutto)\n3,20\n?\n14,05\n', 'Kosten (kg, brutto)/3,20/?/14,05'],
    ['Sales\n$1,200,300.50\n$4,100\n', 'Sales/$1,200,300.50/$4,100'],
    ['Ware;Last (kg, brutto)\nTee;3,20\nReis;4,10\n', 'Ware|Last (kg, brutto)/Tee|3,20/Reis|4,10'],
    ['Ware;Last,kg\nTee;3,20\nReis;4,10\n', 'Ware|Last,kg/Tee|3,20/Reis|4,10'],
    ['Lager, Mai\nWare;Last, kg\nA;3,2\nB;4,1\nC;5,0\n', 'Ware|Last, kg/A|3,2/B|4,1/C|5,0'],
    ['id\tstreet, town, code\n1\tQuay, Hull, HU1\n', 'id|street, town, code/1|Quay, Hull, HU1'],
  ])('%j', async (file, cells) => {
    const reading = await read(file);
    expect(reading).toMatchObject({ cells: grid(cells), setAside: [] });
    expect((await read(file, { settings: reading.settings })).cells).toEqual(reading.cells);
  });

  test.each([
    ['x,y\n3,20\n14,05\n', 'x|y/3|20/14|05'],
    ['Points\nx,y\n3,20\n14,05\n', 'x|y/3|20/14|05'],
    ['2024,2025\n3,20\n', '2024|2025/3|20'],
    ['id,sizes\n1,2;3\n4,5;6\n', 'id|sizes/1|2;3/4|5;6'],
  ])('but those of %j do', async (file, cells) => {
    expect((await read(file)).cells).toEqual(grid(cells));
  });
});

test.each([
  ['a,b;c\nd,e;f\n', /at a comma or at a semicolon, and the comma was taken/],
  ['Name\nReed, Jo\nVane, Al\n', /If line 1 is the header of one column/],
  ['7,Acme,Hull\n8,Bolt,York\n', /If the file has no header, choose header line 0/],
])('%j can be read in two ways, and a note says so', async (file, note) => {
  expect((await read(file)).notes).toContainEqual(expect.stringMatching(note));
});

test.each([
  ['Branch;Hull\nDay;Item;Sum\n1.3.2025;Tea;2,50\n2.3.2025;Jam;3,00\n', 2],
  ['Branch,Hull\nYear,2025\nItem,Kind,Town\nTea,Leaf,York\nJam,Jar,Bath\n', 3],
  ['Branch;Hull;\nYear;2025;\nItem;2024;2025\nTea;1;2\nJam;3;4\n', 3],
  ['Stock in May\n\nweight\n1.5\n2\n', 3],
  ['# By hand\n# In May\nweight\n1.5\n2\n', 3],
  ['weight\n\n1.5\n2\n', 1],
  ['weight\nn/a\n1.5\n2\n', 1],
  ['weight\n\nn/a\n1.5\n2\n', 1],
  ['town\n\nHull\nYork\n', 1],
  ['Item,Kind\nTea,Leaf,\nJam,Jar,\n', 1],
  ['Item,Kind\nTea,Leaf\nJam,2,3\nOil,4,5\nRye,6,7\n', 1],
])('the header of %j is on line %i', async (file, headerLine) => {
  expect((await read(file)).settings.headerLine).toBe(headerLine);
});

describe('row names', () => {
  test.each([
    ['a\tb\nnorth\t1\t2\nsouth\t3\t4\n', '|a|b/north|1|2/south|3|4'],
    ['"a","b"\n"1",5,6\n"2",7,8\n', '|a|b/1|5|6/2|7|8'],
    ['a\n1\tx\n2\ty\n', '|a/1|x/2|y'],
  ])('in %j are a column with no name', async (file, cells) => {
    const notes = [expect.stringContaining('a column with no name')];
    expect(await read(file)).toMatchObject({ cells: grid(cells), notes, setAside: [] });
  });

  test.each(['item,cost\nTea,1,50\nJam,2,25\n', 'a\tb\nx\t1\t2\nx\t3\t4\n'])(
    'are not seen in %j',
    async (file) => {
      expect((await read(file)).setAside).toHaveLength(2);
    },
  );

  test('are set aside in a file that version 0.1 imported', async () => {
    const settings = { format: 'csv', separator: '\t', encoding: 'utf-8', headerLine: 1 } as const;
    const { setAside } = await readAgain(inChunks('a\tb\nx\t1\t2\ny\t3\t4\n'), { name: 'a', settings });
    expect(setAside).toHaveLength(2);
  });
});

describe('with header line 0', () => {
  const settings = { headerLine: 0 };

  test.each(['1;Acme\n2;Bolt\n', 'sep=;\n1;Acme\n2;Bolt\n', '\n1,Acme\n2,Bolt'])(
    '%j is all rows',
    async (file) => {
      expect(await read(file, { settings })).toMatchObject({
        cells: grid('Column 1|Column 2/1|Acme/2|Bolt'),
        settings,
      });
    },
  );

  test('most rows give the width', async () => {
    expect(await read('1,a,x\n2,b\n3,c\n', { settings })).toMatchObject({
      setAside: [{ line: 1, beforeRow: 0 }],
      notes: ['Set aside line 1, for having more fields than most rows.'],
    });
  });

  test('an empty file is still refused', async () => {
    await expect(read('\n,\n', { settings })).rejects.toThrow('The file is empty');
  });
});
