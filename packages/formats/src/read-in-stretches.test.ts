import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { LIMITS } from './limits';
import { readInStretches } from './read-in-stretches';
import { inChunks, manyRows, read, written } from './testing/files';

const long = 'あ'.repeat(LIMITS.cellLength);
const names = [...'abcdefghijkl'];
const longRow = await written(tableFromRows(names, [names.map(() => long)]), { format: 'parquet' });

test.each([
  ['a long CSV file', `id,name\n${manyRows}1,"a\nb"\n\n2\n3,4,5\n${manyRows}`],
  ['a CSV file with padding', 'id,name,,\n1,é,,\n2,,,\n'],
  ['JSON Lines', '{"a":1}\n{"b":"x"}\n'],
  ['a row longer than a line of CSV may be', longRow],
])('%s gives the rows and notes that its table has', async (_, file) => {
  const rows: string[][] = [];
  const { header, rowCount, notes } = await readInStretches(inChunks(file), {}, (stretch) => {
    const { width } = stretch;
    for (let row = 0; row < stretch.rowCount; row++)
      rows.push(Array.from({ length: width }, (_, column) => stretch.textAt(row * width + column)));
  });
  const whole = await read(file);
  const cells = [header, ...rows.map((row) => row.slice(0, header.length))];
  expect(JSON.stringify(cells) === JSON.stringify(whole.cells)).toBe(true);
  expect({ rowCount, notes }).toEqual({ rowCount: whole.table.rowCount, notes: whole.notes });
});
