import { expect, test } from 'vitest';
import { readColumnView } from '../../cleaning/findings/column-view';
import { readPageAlone } from '../../cleaning/grid/page-cells';
import { Cache } from '../../platform/services/cache';
import { readHead } from '../../platform/table/head';
import { importRows, setUpFile } from '../../testing';

const { ada } = await setUpFile();

test('a large acceptance is held in bulk, under later edits and through its undo, and a page agrees', async () => {
  const cells = Array.from({ length: 70_000 }, (_, row) => `é${row}`);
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
    return view;
  }
  const accepted = (row) => (row % 25 ? `${cells[row]}/null` : `${repaired(row)}/repaired`);
  const proposed = (row) => `${cells[row]}/${row % 25 ? null : 'proposed'}`;
  const edited = (cellAt) => (row) => (row === 1 ? 'typed/repaired' : cellAt(row));

  const { version } = await table.decide('accept', runId, 0);
  const { snapshot } = await check(accepted, 0);
  expect(snapshot.decided.get(65_550).write).toMatchObject({ version, before: 'é65550', value: '\0\u0001' });
  await table.set(1, 0, 'typed');
  expect((await check(edited(accepted), 1)).snapshot.decided.size).toBe(rows.length + 1);
  await table.undo(version);
  await check(edited(proposed), 0);
});
