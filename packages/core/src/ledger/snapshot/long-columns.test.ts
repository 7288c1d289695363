import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readColumnView } from '../../cleaning/findings/column-view';
import { readPageAlone } from '../../cleaning/grid/page-cells';
import { Cache } from '../../platform/services/cache';
import { readHead } from '../../platform/table/head';
import { exportTable } from '../../publishing/exports/export-table';
import { importRows, setUpFile } from '../../testing';
import * as useCases from '../../use-cases';
import { openColumnBytes, readColumnBytes } from './column-parts';

const { ada } = await setUpFile();

test('a large acceptance is held in bulk, under later edits and through its undo, and a page agrees', async () => {
  const cells = Array.from({ length: 70_000 }, (_, row) => `é${row}`.padEnd(30, '.'));
  const table = await importRows(ada, [['x'], ...cells.map((cell) => [cell])]);
  const rows = [...cells.keys()].filter((row) => row % 25 === 0);
  // Values that are new, that the column has, and that Postgres cannot hold as they are.
  const repaired = (row) => [`new ${row}`, cells[1], '\0\u0001', ''][row % 4];
  const runId = await table.propose([rows.map((row) => ({ row, after: repaired(row) }))]);
  const [columnId] = table.columnIds;
  const page = Uint32Array.of(0, 1, 25, 50, 75, 65_550, 69_975);

  async function check(cellAt, looseCount) {
    const head = await readHead(ada.db, table.tableId);
    const read = (column, rows) =>
      Array.from(rows, (row) => `${column.valueAt(row)}/${column.statusAt(row)}`);
    const view = await readColumnView(ada, head, runId, columnId);
    expect(read(view, cells.keys()).join()).toBe(cells.map((_, row) => cellAt(row)).join());
    expect(view.snapshot.decided.looseCount).toBe(looseCount);
    const [alone] = await readPageAlone({ ...ada, cache: new Cache() }, head, runId, [columnId], page);
    expect(read(alone, page)).toEqual(read(view, page));
    const getTable = (cache) => useCases.getTable({ ...ada, cache }, { tableId: table.tableId });
    expect(await getTable(new Cache())).toEqual(await getTable(ada.cache));
    return view;
  }
  const accepted = (row) => (row % 25 ? `${cells[row]}/null` : `${repaired(row)}/repaired`);
  const proposed = (row) => `${cells[row]}/${row % 25 ? null : 'proposed'}`;
  const edited = (cellAt) => (row) => (row === 1 ? 'typed/repaired' : cellAt(row));

  await table.set(1, 0, 'typed');
  await check(edited(proposed), 1);
  await table.undo();
  const { version } = await table.decide('accept', runId, 0);
  const { snapshot } = await check(accepted, 0);
  expect(snapshot.decided.get(65_550).write).toMatchObject({
    version,
    before: cells[65_550],
    value: '\0\u0001',
  });
  await table.set(1, 0, 'typed');
  expect((await check(edited(accepted), 1)).snapshot.decided.size).toBe(rows.length + 1);
  await table.undo(version);
  await check(edited(proposed), 0);
});

test('any span of a stored column can be read alone, across its parts', async () => {
  const table = await importRows(ada, [
    ['x'],
    ...Array.from({ length: 40 }, (_, row) => [`${row}é`.repeat(20_000)]),
  ]);
  const place = { parts: 'ColumnPart', columnId: table.columnIds[0], version: 1 } as const;
  const [whole, read] = [await readColumnBytes(ada, place), await openColumnBytes(ada.db, place)];
  const spans = [
    [5, 0],
    [8, 4],
    [12, 4],
    [900_000, 1_500_000],
    [whole.length - 3, 3],
    [0, 1],
  ];
  const expected = Buffer.concat(spans.map(([start, length]) => whole.subarray(start, start + length)));
  expect(expected.equals(await read(spans.map(([start, length]) => ({ start, length }))))).toBe(true);
  expect(await read([])).toHaveLength(0);
});

test('the pages of a sort follow one another, and follow an edit', async () => {
  const table = await importRows(ada, [['x'], ...Array.from({ length: 2100 }, (_, row) => [`v${row}`])]);
  const sort = { columnId: table.columnIds[0], descending: true };
  const rowsAt = async (offset, search = '') => {
    const page = await useCases.readRows(ada, {
      tableId: table.tableId,
      view: { sort, search },
      offset,
      limit: 2,
    });
    return page.rows.map(({ row }) => row);
  };
  for (const offset of [0, 998, 999, 1000, 2098])
    expect(await rowsAt(offset)).toEqual([2099 - offset, 2098 - offset]);
  expect(await rowsAt(0, 'v1')).toEqual([1999, 1998]);
  await table.set(5, 0, 'z');
  expect(await rowsAt(0)).toEqual([5, 2099]);
});

test('a filtered export of a long, edited column has its rows and no others', async () => {
  const cells = Array.from({ length: 33_000 }, (_, row) => `v${row}`);
  const table = await importRows(ada, [['x'], ...cells.map((cell) => [cell])], { text: 'x\nv0\n' });
  await table.set(1, 0, 'edited 3299');
  const exported = async (format, search) =>
    buffer((await exportTable(ada, { tableId: table.tableId, format, view: { search } })).file);
  const found = ['x', 'edited 3299', ...cells.filter((cell) => cell.includes('3299'))];
  const lines = async (search) => `${await exported('csv', search)}`.trim().split(/\r?\n/).join();
  expect(await lines('3299')).toBe(found.join());
  expect(await lines('')).toBe(['x', ...cells.with(1, 'edited 3299')].join());
  expect((await exported('parquet', '3299')).length).toBeLessThan(1000);
});
