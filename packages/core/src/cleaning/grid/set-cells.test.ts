import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

async function depots() {
  const table = await importRows(ada, [
    ['town', 'vans'],
    ['Ely', '10'],
    ['Rye', '9'],
    ['Ayr', '30'],
  ]);
  const paste = async (cells, more = {}) =>
    useCases.setCells(ada, {
      ...(await table.write()),
      cells: cells.map(([row, column, value, editedAt]) => ({
        row,
        columnId: table.columnIds[column],
        value,
        editedAt,
      })),
      ...more,
    });
  const read = (more = {}) => useCases.readRows(ada, { ...table, offset: 0, limit: 9, ...more });
  const cells = async () => (await read()).rows.flatMap((row) => row.cells);
  const values = async () => (await cells()).map(({ value }) => value).join();
  return { table, paste, read, cells, values };
}

test('a block is one changeset, which says nothing of the cells that it leaves as they were', async () => {
  const { table, paste, cells, values } = await depots();
  const { version, summary } = await paste([
    [0, 0, 'Hull'],
    [0, 1, '10'],
    [1, 1, ''],
  ]);
  expect(summary).toBe('Pasted 2 cells in 2 columns');
  expect(await values()).toBe('Hull,10,Rye,,Ayr,30');
  expect((await cells())[1].status).toBeFalsy();
  await table.undo(version);
  expect(await values()).toBe('Ely,10,Rye,9,Ayr,30');
  expect((await paste([[2, 0, '']])).summary).toBe('Cleared 1 cell in town');
  await expect(paste([[2, 0, '']])).rejects.toThrow('have these values already');
});

test('a block is refused whole over an edit that its writer has not seen', async () => {
  const { table, paste, values } = await depots();
  const { version } = await table.set(1, 0, 'York');
  const block = (editedAt?) => [
    [0, 0, 'Hull'],
    [1, 0, 'Rye', editedAt],
  ];
  await expect(paste(block(), { basedOn: 1 })).rejects.toThrow('It now says “York”, and you gave “Rye”');
  await expect(paste([...block(), ...block()])).rejects.toThrow('given twice');
  expect(await values()).toBe('Ely,10,York,9,Ayr,30');
  await paste(block(version), { basedOn: 1 });
  expect(await values()).toBe('Hull,10,Rye,9,Ayr,30');
});

test('rows are found in the order that the view had when it was seen', async () => {
  const { table, read } = await depots();
  const view = { facets: [], search: '', sort: { columnId: table.columnIds[0], descending: false } };
  const { version, digest, total } = await read({ view });
  await table.set(2, 0, 'York');
  const seen = { ...table, view, digest, basedOn: version, rowCount: total, offset: 1, limit: 2 };
  expect(await useCases.findRowsSeen(ada, seen)).toEqual([0, 1]);
  await expect(useCases.findRowsSeen(ada, { ...seen, digest: 'other' })).rejects.toThrow('other rows');
});
