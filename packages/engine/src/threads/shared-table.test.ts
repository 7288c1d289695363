import { rowAt, tableFromRows, textsOf, withWrites } from '@emend/table';
import { expect, it } from 'vitest';
import { shareTable, viewTable } from './shared-table';

const rows = Array.from({ length: 70_000 }, (_, row) => [`Parcel é${row}`, ['a', '\ud800', ''][row % 3]]);
const read = tableFromRows(['Parcel', 'Kind'], rows);
const table = {
  ...read,
  columns: read.columns.map((column) => withWrites(column, [{ row: 1, value: 'x' }])),
};

it('gives another thread the same cells, and the codes of their values', () => {
  const view = viewTable(structuredClone(shareTable(table, 0)));
  for (const row of [0, 1, 2, 4, 69_999]) expect(rowAt(view, row)).toEqual(rowAt(table, row));
  expect(['Parcel é7', 'x', 'y'].map((text) => textsOf(view.columns[0]).codeOf(text))).toEqual([
    7, 70_000, -1,
  ]);
});

it('copies nothing of a long column as it was read, and nothing twice', () => {
  const [column] = read.columns;
  const [part] = textsOf(column).parts();
  const { buffers } = shareTable(read, 0);
  for (const { buffer } of [column.codes, part.bytes, part.starts, part.index.words])
    expect(buffers.includes(buffer)).toBe(true);
  expect(shareTable({ ...read }, 1).buffers.every((buffer, place) => buffer === buffers[place])).toBe(true);
});

it('shows a column as the same object in every table that has it', () => {
  const other = { ...read, columns: [read.columns[0], table.columns[1]] };
  const [first, second] = [read, other].map((each, id) => viewTable(shareTable(each, id)).columns);
  expect(first.map((column, place) => column === second[place])).toEqual([true, false]);
});

it('names a wide table in one buffer', () => {
  const header = Array.from({ length: 100 }, (_, column) => `C${column}`);
  expect(shareTable(tableFromRows(header, [header]), 0).buffers).toHaveLength(1);
});
