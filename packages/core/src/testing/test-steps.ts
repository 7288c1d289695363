import { readHead, type TableHead } from '../platform/table/head';
import * as useCases from '../use-cases';
import { openTable, type TestTable } from './test-table';

export const PEOPLE = [
  ['Id', 'Name', 'Tags', 'Born'],
  ['1', 'Jonh Smith', 'a;b', '31/01/1990'],
  ['2', 'Mary Jones', 'c', '15/02/1985'],
  ['3', 'Ann Lee', '', 'unknown'],
];

export const SPLIT_NAME = {
  kind: 'split' as const,
  column: 'Name',
  by: { kind: 'separator' as const, separator: ' ' },
  into: ['First', 'Last'],
};

export const CONVERT_BORN = {
  kind: 'convert',
  column: 'Born',
  type: 'date',
  style: '2020-12-31',
  readsLike: '31/12/2020',
} as const;

/** As the grid shows it to its person, a line for each row, after one for the titles. */
export async function gridOf({ person, tableId }: TestTable): Promise<string[]> {
  const { columns, rows } = await useCases.readRows(person, { tableId, offset: 0, limit: 500 });
  const lines = [
    columns.map(({ title }) => title),
    ...rows.map(({ cells }) => cells.map(({ value }) => value)),
  ];
  return lines.map((line) => line.join('|'));
}

/** With the columns that it has now. */
export const reopened = ({ person, tableId }: TestTable) => openTable(person, tableId);

export const headOf = async ({ person, tableId }: TestTable) =>
  (await readHead(person.db, tableId)) as TableHead;
