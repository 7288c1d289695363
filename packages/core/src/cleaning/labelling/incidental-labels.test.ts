import { expect, test } from 'vitest';
import { readHead } from '../../platform/table/head';
import { importRows, setUpFile } from '../../testing';
import { claimRows, getTable } from '../../use-cases';
import { readLabels } from './read-labels';

const { ada } = await setUpFile();
const UNSURE = { kind: 'unsure' };
const range = (length: number, from = 0) => Array.from({ length }, (_, index) => from + index);

async function proposedTable(rowCount: number) {
  const table = await importRows(ada, [['town', 'code'], ...range(rowCount).map(() => ['a', '1'])]);
  return { table, runId: await table.propose([range(rowCount).map((row) => ({ row, after: 'A' }))]) };
}
const labelsOf = async (table, more = {}) =>
  readLabels(ada, { ...(await readHead(ada.db, table.tableId)), ...more });
const rowsOf = async (table, more = {}) => (await labelsOf(table, more)).map(({ row }) => row);

test('reviews and edits ask for a run, which learns from them until they are undone', async () => {
  const { table, runId } = await proposedTable(5);
  expect(await table.queuedRun('clean')).toBeNull();
  const accepted = await table.decide('accept', runId, 0, { only: [0, 1] });
  expect(await table.queuedRun('clean')).not.toBeNull();
  await table.decide('reject', runId, 0, { only: [2] });
  await table.set(1, 0, 'mine');
  const { version } = await table.set(2, 1, '1');
  const expected = [
    { row: 0, cells: [{ kind: 'accepted', value: 'A' }, UNSURE], isIncidental: true },
    { row: 1, cells: [{ kind: 'corrected', value: 'mine' }, UNSURE], isIncidental: true },
    { row: 2, cells: [{ kind: 'rejected', value: 'A' }, { kind: 'right' }], isIncidental: true },
  ];
  expect(await labelsOf(table)).toEqual(expected);
  await table.undo(accepted.version);
  expect(await labelsOf(table)).toEqual(expected.slice(1));
  expect(await labelsOf(table, { version })).toEqual(expected);
});

test('an incidental row is not counted as labelled, and may be offered and labelled', async () => {
  const { table, runId } = await proposedTable(2);
  await table.decide('accept', runId, 0);
  await table.propose([]);
  await table.offer([0]);
  expect(await getTable(ada, table)).toMatchObject({ labelCount: 0, run: { labelCount: 0 } });
  expect(await claimRows(ada, table)).toMatchObject({ rows: [0], labelled: [] });
  await table.label(0, [{ kind: 'corrected', value: 'A' }, { kind: 'right' }]);
  expect((await labelsOf(table)).map(({ row, isIncidental }) => [row, isIncidental])).toEqual([
    [0, undefined],
    [1, true],
  ]);
});

test('a pattern gives a sample that depends on the seed, and that later work leaves alone', async () => {
  const { table, runId } = await proposedTable(100);
  await table.decide('accept', runId, 0, { except: [99] });
  const sample = await rowsOf(table);
  expect(sample).toHaveLength(8);
  expect(await rowsOf(table, { seed: 2 })).not.toEqual(sample);
  await table.decide('reject', runId, 0);
  expect(await rowsOf(table)).toEqual([...sample, 99]);
});

test('the newest 300 cells count, and so does every decision on a single cell', async () => {
  const { table, runId } = await proposedTable(330);
  await table.set(0, 0, 'mine');
  await table.decide('reject', runId, 0, { only: [1] });
  for (const pattern of range(40))
    await table.decide('accept', runId, 0, { only: range(8, 10 + 8 * pattern) });
  const rows = await rowsOf(table);
  expect(rows).toHaveLength(302);
  expect(rows.filter((row) => row < 26)).toEqual([0, 1]);
  expect(rows.slice(-296)).toEqual(range(296, 34));
});
