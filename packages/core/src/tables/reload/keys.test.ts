import { describe, expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';

const { ada } = await setUpFile();

const parse = (text: string) => text.split(' ').map((line) => line.split(','));
const show = async (table) => (await table.rows()).map((row) => row.join()).join(' ');
const load = (text: string) => importRows(ada, parse(text));
const NO_KEY = { keyColumnIds: undefined };

async function keyAfter(table, file: string[][], more = {}) {
  const { comparison } = await table.reload(file, { ...NO_KEY, ...more });
  return comparison.key.map((id) => file[0][table.columnIds.indexOf(id)]).join();
}

describe('the key that nobody chose', () => {
  test.each([
    ['a row has gone', 'row,id,town 1,A,Ely 2,B,Ely 3,C,Ely 4,D,Rye', '1,B,Ely 2,C,Ely 3,D,Rye', 'id'],
    ['rows are only added', 'row,id,town 1,A,Ely 2,B,Ely 3,C,Ely', '1,A,Ely 2,B,Ely 3,C,Ely 4,D,Rye', 'id'],
    ['the last row is replaced', 'row,id,town 1,A,Ely 2,B,Ely 3,C,Ely', '1,A,Ely 2,B,Ely 3,D,Ely', 'id'],
    ['no name tells', 'a,b,town 1,A,Ely 2,B,Ely 3,C,Ely', '1,A,Ely 2,B,Ely 3,C,Ely', 'b'],
    [
      '“id” only counts rows',
      'id,mail,town 1,A,Ely 2,B,Ely 3,C,Ely 4,D,Ely',
      '1,B,Ely 2,C,Ely 3,D,Ely',
      'mail',
    ],
    ['an address changes', 'mail,n,town A,1,Ely B,2,Ely C,3,Ely', 'A,1,Ely B,2,Ely X,3,Ely', 'n'],
    ['nothing is unique', 'name,town A,Ely A,Rye B,Ely', 'A,Ely', ''],
  ])('where %s', async (_, first, next, key) => {
    expect(await keyAfter(await load(first), [parse(first)[0], ...parse(next)])).toBe(key);
  });

  test('is the table’s own, until that pairs different records', async () => {
    const file = parse('row,id,town 1,A,Ely 2,B,Ely 3,C,Ely 4,D,Ely');
    const table = await importRows(ada, file);
    await table.reload(file);
    expect(await keyAfter(table, file)).toBe('row');
    expect(await keyAfter(table, parse('row,id,town 1,B,Ely 2,C,Ely 3,D,Ely'))).toBe('id');
  });
});

describe('under any key, nothing is carried to another record', () => {
  test.each([
    ['moved up', '1,B,Leds 2,C,Ely 3,D,Ely', 3],
    ['moved down', '1,Z,Leds 2,A,Leds 3,B,Leds 4,C,Ely 5,D,Ely', 4],
    ['taken its place', '1,Z,Leds 2,B,Leds 3,C,Ely 4,D,Ely', 1],
  ])('that has %s', async (_, next, count) => {
    const table = await load('row,id,town 1,A,Leds 2,B,Leds 3,C,Ely 4,D,Ely');
    await table.set(0, 2, 'Leeds');
    const { comparison } = await table.reload(parse(`row,id,town ${next}`));
    expect(await show(table)).toBe(next);
    expect(comparison).toMatchObject({ otherRecords: { count }, decided: { fixesCarried: 0, lapsed: 0 } });
  });

  test('that reuses an id', async () => {
    const table = await load('id,name,mail,phone,town P,Ann,a@,11,Leds Q,Bob,b@,22,Leds');
    await table.set(0, 4, 'Leeds');
    await table.set(1, 4, 'Leeds');
    await table.reload(parse('id,name,mail,phone,town P,Cy,c@,33,Leds Q,Bob,bob@,44,Leds'));
    expect(await show(table)).toBe('P,Cy,c@,33,Leds Q,Bob,bob@,44,Leeds');
  });
});

test('with nothing unique but a row number, moved rows are told by their neighbours, and found without a key', async () => {
  const rows = ['Ann,1', 'Ann,2', 'Ann,3', 'Bob,1', 'Bob,2', 'Bob,3'];
  const numbered = (cells: string[]) =>
    `row,name,year,town ${cells.map((one, at) => `${at + 1},${one},Leds`).join(' ')}`;
  const table = await load(numbered(rows));
  await table.set(1, 3, 'Leeds');
  const next = numbered(rows.slice(1));
  const byNumber = await table.reload(parse(next), { isTrial: true });
  expect(byNumber.comparison).toMatchObject({ otherRecords: { count: 5 }, decided: { fixesCarried: 0 } });
  expect(await keyAfter(table, parse(next))).toBe('');
  expect(await show(table)).toBe(next.replace('row,name,year,town ', '').replace('Leds', 'Leeds'));
});

test('a row is still itself where some columns change in every row', async () => {
  const file = (month: number) => [
    ['id', 'site', 'heat', 'load', 'time'],
    ...Array.from({ length: 40 }, (_, row) => [
      `${row + 1}`,
      `site ${row % 4}`,
      ...[3, 7, 11].map((step) => `${(row * step + month * 397) % 997}`),
    ]),
  ];
  const { comparison } = await (await importRows(ada, file(1))).reload(file(2));
  expect(comparison).toMatchObject({ rows: { changed: 40, added: 0 }, otherRecords: { count: 0 } });
});

test('far down a long file, shifted rows are other records, and rows with a few changes are not', async () => {
  const file = (orders: number[], isLater: boolean) => [
    ['#', 'Order', 'Customer', 'Town', 'Total'],
    ...orders.map((order, place) => {
      const more = isLater && order % 10 === 0 ? 1 : 0;
      const cells = [`C${(order % 150) + more}`, `T${(order % 7) + more}`, `${order % 40}`];
      return [`${place + 1}`, `O-${order}`, ...cells];
    }),
  ];
  const orders = [...Array(3000).keys()];
  const table = await importRows(ada, file(orders, false));
  const next = file(orders.toSpliced(2500, 1), true);
  const byNumber = await table.reload(next, { isTrial: true });
  expect(byNumber.comparison.otherRecords.count).toBe(499);
  const { comparison } = await table.reload(next, NO_KEY);
  expect(comparison).toMatchObject({ key: [table.columnIds[1]], otherRecords: { count: 0 } });
});
