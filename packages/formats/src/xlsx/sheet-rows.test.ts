import { tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { written } from '../testing/files';
import { limitTo8Megabytes } from '../testing/small-limit';
import { SheetRows } from './sheet-rows';
import { Styles } from './styles';
import { asNumber, asText } from './typed-cell';

test('a row has the markup that its cells would have one by one', async () => {
  const unit = fc.constantFrom(...'aa11 &<"\n\t\0é\u00A0\uFEFF\uFFFF_', '_x000D', '.0', '\ud800', 'abcd');
  const cell = fc.string({ unit, maxLength: 3 });
  const typings = [asText, (text: string) => asNumber(text) ?? asText(text)];
  const tables = fc.array(fc.tuple(fc.tuple(cell, cell), fc.nat(5)), { maxLength: 12 });
  const property = fc.asyncProperty(tables, async (rows) => {
    const table = tableFromRows(
      ['A', 'B'],
      rows.map(([cells]) => cells),
    );
    const isMarked = (row: number, column: number) => rows[row][1] === column;
    const unchanged = typings.map((_, column) => (row: number) => !isMarked(row, column));
    const [quick, slow] = [await Styles.of(), await Styles.of()].map(
      (styles) => new SheetRows(table, styles, typings, unchanged),
    );
    for (const [row, [cells]] of rows.entries()) {
      quick.addRow(row);
      slow.addCells(
        cells.map((text, column) => typings[column](text)),
        (column) => isMarked(row, column),
      );
    }
    expect(quick.take().toString('latin1')).toBe(slow.take().toString('latin1'));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a sheet too large for its archive is refused in words', async () => {
  limitTo8Megabytes();
  const table = tableFromRows(['A'], Array(300).fill(['a'.repeat(30_000)]));
  await expect(written(table, { format: 'xlsx', isXlsm: true })).rejects.toThrow(
    '8 MB that a workbook holds',
  );
});
