import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError, LIMITS, readCsv } from './index';
import { rowLimit } from './limits';
import { cellsOf, inChunks, MANY, manyRows, read } from './testing/files';

/** "a b/1 2" is a header and one row. */
const grid = (text: string) => text.split('/').map((row) => row.split(' '));

describe('cells come back as typed', () => {
  test.each([
    ['after a byte order mark', '\uFEFFid,name\n1,Acme\n', grid('id name/1 Acme')],
    ['numbers in one column', 'code\n00417\n12e3\n', grid('code/00417/12e3')],
    [
      'a quoted line break',
      'id;addr\r\n1;"Dock 2\nHull"\r\n',
      [
        ['id', 'addr'],
        ['1', 'Dock 2\nHull'],
      ],
    ],
    [
      'a quoted CRLF, and a quoted CR',
      'a,b\r\n"x\r\ny","\r"\r\n',
      [
        ['a', 'b'],
        ['x\r\ny', '\r'],
      ],
    ],
    ['a row of quoted blanks', 'a,b\n"",""\n', grid('a b/ ')],
    ['years as headers', 'vendor,2024,2025\nAcme,10,12\n', grid('vendor 2024 2025/Acme 10 12')],
    [
      'odd headers',
      ',x,x,__proto__,Cost/Unit (net)\n1,2,3,4,5\n',
      [
        ['', 'x', 'x', '__proto__', 'Cost/Unit (net)'],
        ['1', '2', '3', '4', '5'],
      ],
    ],
    ['an unnamed first column of two', ',name\n0,Acme\n', grid(' name/0 Acme')],
    ['an unnamed last column that is used', 'a,b,\n1,2,3\n', grid('a b /1 2 3')],
    ['NUL', 'id,name\n1,Ac\0me\n', grid('id name/1 Ac\0me')],
    ['backslashes', 'id\tpath\n1\tD:\\new\\tax\n', grid('id path/1 D:\\new\\tax')],
    [
      'spaces of all kinds',
      'a,b\nHull\u00A0, Hull \n , \n',
      [
        ['a', 'b'],
        ['Hull\u00A0', ' Hull '],
        [' ', ' '],
      ],
    ],
    [
      'a quote inside a bare cell',
      'a,b\r\n5" nail,12"\r\n',
      [
        ['a', 'b'],
        ['5" nail', '12"'],
      ],
    ],
    ['a replacement character that is in the file', 'a,b\n1,Caf\uFFFD\n', grid('a b/1 Caf\uFFFD')],
    ['a header alone', 'a,b', grid('a b')],
    ['a header that starts like a bitmap', 'BMI,age\n22,40\n', grid('BMI age/22 40')],
    ['a header that starts with #', '#,name\n1,Acme\n', grid('# name/1 Acme')],
    ['decimal commas', 'item;price\nTea;1,50\nJam;2,25\n', grid('item price/Tea 1,50/Jam 2,25')],
    ['lists inside cells', 'id,tags\n1,a|b|c\n2,d|e|f\n', grid('id tags/1 a|b|c/2 d|e|f')],
    ['one column with the odd semicolon', 'note\na\nb;c\nd\n', grid('note/a/b;c/d')],
  ])('%s', async (_, file, cells) => {
    expect(await read(file)).toMatchObject({ cells, notes: [], setAside: [] });
  });
});

describe('a file as people save it gives the same table', () => {
  test.each([
    ['id,name\r1,Acme\r2,Bolt\r', []],
    ['id,name\r\n1,Acme\n2,"Bolt"\r\n', []],
    ['id,name\r\r\n1,Acme\r\r\n2,Bolt\r\r\n', []],
    ['id|name\n1|Acme\n2|"Bolt" ', []],
    ['sep=;\nid;name\n1;Acme\n2;Bolt\n', ['Passed over line 1, above the header on line 2.']],
    ['sep=:\r\nid:name\r\n1:Acme\r\n2:Bolt\r\n', ['Passed over line 1, above the header on line 2.']],
    ['Vendors\nid\tname\n1\tAcme\n2\tBolt\n', ['Passed over line 1, above the header on line 2.']],
    ['Vendors, by id\n\nid;name\n1;Acme\n2;Bolt\n', ['Passed over lines 1–2, above the header on line 3.']],
    ['Vendors,\n,\nid,name\n1,Acme\n2,Bolt\n', ['Passed over lines 1–2, above the header on line 3.']],
    ['\nid,name\n1,Acme\n2,Bolt\n', ['Passed over line 1, above the header on line 2.']],
    ['id,name\n\n1,Acme\n,\n  \n2,Bolt\n\n', ['Passed over lines 2, 4–5 and 7, with nothing in any cell.']],
    ['id,name\n1,Acme,\n2,Bolt,\n', ['Passed over the spare separators at the end of lines 2–3.']],
    [
      'id,name,,\n1,Acme,,\n2,Bolt,,\n',
      ['Passed over the spare separators at the end of the header and of each row.'],
    ],
  ])('%j', async (file, notes) => {
    const reading = await read(file);
    expect(reading).toMatchObject({ cells: grid('id name/1 Acme/2 Bolt'), notes, setAside: [] });
    expect((await read(file, { settings: reading.settings })).cells).toEqual(reading.cells);
  });

  test('whatever the dialect, and however the bytes arrive', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab1 é€😀,;\t|"\n'), maxLength: 5 });
    const dialect = fc.record({
      separator: fc.constantFrom(',', ';', '\t', '|'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      title: fc.constantFrom([], ['Stock'], ['Stock', '']),
      encoding: fc.constantFrom('utf8', 'utf16le'),
      chunkSize: fc.integer({ min: 1, max: 50 }),
    });
    const rowsOfCells = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
    const property = fc.asyncProperty(rowsOfCells, dialect, async (rows, how) => {
      const lines = rows.map((row) =>
        row.map((value) => `"${value.replaceAll('"', '""')}"`).join(how.separator),
      );
      const text = [...how.title, ['x', 'y', 'z'].join(how.separator), ...lines].join(how.newline);
      const { table } = await readCsv(inChunks(Buffer.from(`\uFEFF${text}`, how.encoding), how.chunkSize));
      expect(cellsOf(table)).toEqual([['x', 'y', 'z'], ...rows]);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('wherever a record is cut between two pieces', async () => {
    // A record's length in bytes is odd, so each of its bytes comes to lie at the edge of some piece.
    const record = '"é""\r\n😀",xy\r\n';
    expect(Buffer.byteLength(record) % 2).toBe(1);
    const { table, notes } = await read(`a,b\r\n${record.repeat(100_000)}1\r\n`);
    expect(table.columns.map(({ values }) => values)).toEqual([
      ['é"\r\n😀', '1'],
      ['xy', ''],
    ]);
    expect(table.rowCount).toBe(100_001);
    expect(notes).toEqual([expect.stringContaining('line 200002 ')]);
  });
});

describe('uneven rows', () => {
  test('a long row is set aside whole, and a short one filled', async () => {
    expect(await read('id;name\n1;"Ac\nme"\n2;Bolt;Ltd\n3\n4;Dyn\n')).toMatchObject({
      cells: grid('id name/1 Ac\nme/3 /4 Dyn'),
      setAside: [{ line: 4, beforeRow: 1, fields: ['2', 'Bolt', 'Ltd'] }],
      notes: [
        'Filled line 5 with blanks, for having fewer fields than the header.',
        'Set aside line 4, for having more fields than the header.',
      ],
    });
  });

  test('a stray separator is not mistaken for a trailing one when the last cell is blank', async () => {
    const { setAside } = await read('id,name,fax\n1,Acme,\n2,Bolt, Ltd,\n3,Core,\n');
    expect(setAside).toEqual([{ line: 3, beforeRow: 1, fields: ['2', 'Bolt', ' Ltd', ''] }]);
  });

  test('a header that fits no row is kept, with advice', async () => {
    const { table, notes } = await read('a,b\n1,2,3\n4,5,6\n');
    expect(table.header).toEqual(['a', 'b']);
    expect(notes).toEqual([expect.stringMatching(/lines 2–3.*Check the separator and the header line/)]);
  });

  test('a note names the first few lines and counts the rest', async () => {
    const { notes } = await read(`a,b\n${'1,2\n\n'.repeat(8)}`);
    expect(notes).toEqual(['Passed over lines 3, 5, 7, 9, 11 and 3 more, with nothing in any cell.']);
  });

  test('empty lines between the rows of one column are its blank cells', async () => {
    const { cells, notes } = await read('code\nA\n\n \nB\n\n');
    expect(cells).toEqual([['code'], ['A'], [''], [' '], ['B']]);
    expect(notes).toEqual([
      expect.stringMatching(/^Passed over line 6/),
      expect.stringMatching(/lines 3–4 as blank/),
    ]);
  });

  test('rows that a pair of stray quotes swallows are legal, but noted', async () => {
    const { cells, notes } = await read('id,name\n1,"Acme\n2,Bolt\n3,Core"\n4,Dyn\n');
    expect(cells).toEqual(grid('id name/1 Acme\n2,Bolt\n3,Core/4 Dyn'));
    expect(notes).toEqual([expect.stringContaining('lines 2–4')]);
  });
});

describe('settings', () => {
  test('overrule what would be detected', async () => {
    const settings = { separator: ' ', encoding: 'utf-8', headerLine: 3 };
    expect(await read('"stray\nx,y\na b\n1,2 3\n', { settings })).toMatchObject({
      cells: grid('a b/1,2 3'),
      settings,
    });
  });

  test.each([
    'Stock,,,\nid,a,b,c\n',
    '# made by hand, in May\nid,a,b,c\n',
    'Stock\nPrinted,Monday\n\nid,a,b,c\n',
    'The "best" stock\nid,a,b,c\n',
  ])('the header is found under %j', async (top) => {
    expect((await read(`${top}1,2,3,4\n5,6,7,8\n`)).cells).toEqual(grid('id a b c/1 2 3 4/5 6 7 8'));
  });

  test('group headings over the names are noted', async () => {
    const { cells, notes } = await read('Who,,Cost,\nid,name,net,tax\n1,Acme,10,2\n');
    expect(cells[0]).toEqual(['Who', '', 'Cost', '']);
    expect(notes).toEqual([expect.stringMatching(/2 of 4 columns unnamed.*header line/)]);
  });

  test('a header with an unnamed column is not a title, even above an empty line', async () => {
    expect((await read(',name\n\n0,Acme\n\n1,Bolt\n')).cells).toEqual(grid(' name/0 Acme/1 Bolt'));
  });
});

describe('streaming', () => {
  test('maxRows stops reading, closes the source and ignores later faults', async () => {
    let closed = false;
    async function* endless() {
      try {
        yield Buffer.from('id,name\n1,Acme\n2,Bolt\n3,"Core"x"\n');
        for (;;) yield Buffer.from(manyRows);
      } finally {
        closed = true;
      }
    }
    expect(cellsOf((await readCsv(endless(), { maxRows: 2 })).table)).toEqual(grid('id name/1 Acme/2 Bolt'));
    expect(closed).toBe(true);
  });

  test('other work gets turns while a file in memory is read', async () => {
    let turns = 0;
    let next = setImmediate(function turn() {
      turns++;
      next = setImmediate(turn);
    });
    const { table } = await read(`id,name\n${manyRows}`);
    clearImmediate(next);
    expect(table.rowCount).toBe(MANY);
    expect(turns).toBeGreaterThan(5);
  });

  test('a source that fails is not taken for a short file', async () => {
    async function* broken() {
      yield Buffer.from(`id,name\n${manyRows}`);
      throw new Error('connection lost');
    }
    await expect(readCsv(broken())).rejects.toThrow('connection lost');
  });
});

describe('refusals name the line and the cause', () => {
  test.each([
    ['an empty file', '', /is empty/],
    ['only empty lines', '\uFEFF\n,,\n', /is empty/],
    ['an unclosed quote', 'id,name\n1,"Acme\n2,Bolt\n', /quote opens on line 2 and is never closed/],
    ['one in a later cell', 'id,name\n"1\n2","Acme\n', /quote opens on line 3 and is never closed/],
    [
      'one that meets a later quote',
      'id,name\n1,"Acme\n2,"Bolt"\n',
      /quote opens on line 2 and is not closed/,
    ],
    ['one in a title', '"Best" stock\nid,name\n1,Acme\n', /line 1 .* choose the header line/],
    ['one far down', `id,name\n${manyRows}1,"Acme\n`, /quote opens on line 60002 /],
    [
      'one with much after it',
      `id,name\n1,"Acme\n${manyRows}${manyRows}`,
      /line 2 .*quote there that is never closed/,
    ],
    [
      'a long cell',
      `a,b\n1,${'x'.repeat(LIMITS.cellLength + 1)}\n`,
      /column 2 of line 2 .* 100,000 characters/,
    ],
    ['too many columns', 'a,'.repeat(LIMITS.columns), /line 1 has 501 columns, and the limit is 500/],
    [
      'too many rows',
      `a\n${'1\n'.repeat(LIMITS.rows + 1)}`,
      /Line 10000002 is past the limit of 10,000,000 rows/,
    ],
    [
      'too many long rows',
      `a,b\n${'1,2,3\n'.repeat(LIMITS.setAsideRows + 1)}`,
      /Over 10,000 rows, from line 2 on/,
    ],
  ])('%s', async (_, file, message) => {
    const error = await read(file).catch((error) => error);
    expect(error).toBeInstanceOf(FileError);
    expect(error.message).toMatch(message);
  });

  test('wide tables may have fewer rows', () => {
    expect([1, 50, 100, 500].map(rowLimit)).toEqual([10_000_000, 10_000_000, 5_000_000, 1_000_000]);
  });

  test.each([2, 9])('a header on line %i, which has nothing', async (headerLine) => {
    await expect(read('a,b\n\n1,2\n', { settings: { headerLine } })).rejects.toMatchObject({
      message: expect.stringContaining(`nothing on line ${headerLine}`),
      setting: 'headerLine',
    });
  });

  test('but a cell and a header at the limit are read', async () => {
    const { table } = await read(`${Array(LIMITS.columns).fill('a')}\n${'x'.repeat(LIMITS.cellLength)}\n`);
    expect([table.header.length, table.columns[0].values[0].length]).toEqual([
      LIMITS.columns,
      LIMITS.cellLength,
    ]);
  });
});
