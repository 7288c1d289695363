import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { readRows } from '../../use-cases';

const { ada } = await setUpFile();

test('search, status and sort combine, and follow each write and run', async () => {
  const table = await importRows(ada, [
    ['town', 'size'],
    ['Ely', '10'],
    ['Rye', '9'],
    ['ELY', '2'],
    ['Ely', '9'],
  ]);
  const rowsOf = async (view, offset = 0) =>
    (await readRows(ada, { ...table, view, offset, limit: 3 })).rows.map(({ row }) => row);
  const proposed = { facets: [{ kind: 'state', values: ['proposed'] }] };
  const sort = { columnId: table.columnIds[1], descending: false };
  expect(await rowsOf({ search: 'ely', sort })).toEqual([2, 3, 0]);
  expect(await rowsOf({ sort }, 3)).toEqual([0]);
  expect(await rowsOf(proposed)).toEqual([]);
  await table.propose([[1, 2].map((row) => ({ row, after: 'Ely' }))]);
  expect(await rowsOf(proposed)).toEqual([1, 2]);
  await table.set(1, 0, 'Ely');
  expect(await rowsOf(proposed)).toEqual([2]);
  expect(await rowsOf({ search: 'ely', sort })).toEqual([2, 1, 3]);
});

test('a long value is cut short between characters, and whole in its cell', async () => {
  const long = `a${'😀'.repeat(200)}`;
  const table = await importRows(ada, [['text'], [long]]);
  const { rows } = await readRows(ada, { ...table, offset: 0, limit: 1 });
  expect(rows[0].cells[0].value).toBe(`a${'😀'.repeat(99)}…`);
  expect((await table.cell(0, 0)).value).toBe(long);
});
