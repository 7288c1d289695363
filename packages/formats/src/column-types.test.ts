import { tableFromRows, withWrites } from '@emend/table';
import { expect, test } from 'vitest';
import { typedColumns } from './column-types';
import { inferColumnType } from './infer-column-type';
import { inChunks, read } from './testing/files';

const columnOf = (cells: string) =>
  tableFromRows(
    ['a'],
    cells.split('|').map((cell) => [cell]),
  ).columns[0];

test.each([
  ['integer', '12||-7|0|999999999999999'],
  ['integer', '0|1|1|0'],
  ['decimal', '1.50|-0.05|1200.00'],
  ['float', '1.5|3|0.30000000000000004'],
  ['float', '2.0|2.25'],
  ['boolean', 'True|False|'],
  ['date', '2024-02-29|1885-04-02'],
  ['time', '16:30|09:05'],
  ['timestamp', '2025-03-30 02:30:00|2025-03-30 02:30:00.25'],
  ['instant', '2025-03-30T02:30:00.000Z|2025-03-30T02:30:00.120Z'],
  ['text', '|'],
  ['text', '417|00417'],
  ['text', '12|9123456789012344'],
  ['text', '1.50|1.5'],
  ['text', '2.0|2'],
  ['text', '0|-0'],
  ['text', '0.00|-0.00'],
  ['text', '0.12345678901234567891'],
  ['text', '12e3'],
  ['text', '7| 7'],
  ['text', '7| '],
  ['text', '7|n/a'],
  ['text', 'true|True'],
  ['text', '03/04/2025'],
  ['text', '2025-02-28|2025-02-29'],
  ['text', '2025-03-30|2025-03-30T00:00:00'],
  ['text', '2025-03-30T02:30:00+01:00'],
])('a column is %s if it holds %j', async (type, cells) => {
  expect(await inferColumnType('a', columnOf(cells))).toBe(type);
});

test('digits that the engine takes for postcodes stay text', async () => {
  const column = columnOf('90210|10001|60614|73301|94105|30301');
  expect([await inferColumnType('zip', column), await inferColumnType('salary', column)]).toEqual([
    'text',
    'integer',
  ]);
});

test('a CSV is typed as it stands after its repairs, and only a typed blank is a null', async () => {
  const file = 'n,name\n1,Acme\nn/a,\n';
  const reading = await read(file);
  const [n, name] = reading.table.columns;
  const table = { ...reading.table, columns: [withWrites(n, [{ row: 1, value: '' }]), name] };
  const original = { name: 'a.csv', open: () => inChunks(file), reading, mayKeepRest: true };
  expect((await typedColumns(table, original)).map(({ type, isNull }) => [type, isNull(1)])).toEqual([
    ['integer', true],
    ['text', false],
  ]);
});
