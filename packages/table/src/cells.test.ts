import { expect, test } from 'vitest';
import { blankCells, laidOver, sameCells } from './cells';
import { sampleIndexes, seededRandom } from './random';
import { isBlank, textsOf, valueAt, withWrites } from './table';
import { tableFromRows } from './table-builder';
import { MAX_LOOSE } from './texts';

const ODD = ['', ' ', '\t ', ' a', '\u00a0', '\u3000', 'é', 'Zoë 😀', '\ud83d', '\0', 'a'];

/** Of so many rows, most of them different, with a few values written since. */
function randomColumn(rowCount: number, random: () => number) {
  const odd = () => ODD[Math.floor(random() * ODD.length)];
  const value = (row: number) => (random() < 0.1 ? odd() : `${random() < 0.5 ? 'ü' : 'u'}${row}`);
  const rows = Array.from({ length: rowCount }, (_, row) => [value(row)]);
  const writes = sampleIndexes(rowCount, 20, random).map((row) => ({ row, value: `${value(row)} ` }));
  return withWrites(tableFromRows(['A'], rows).columns[0], writes);
}

test.each([30, 3 * MAX_LOOSE])('bytes give what strings do, in columns of %i rows', (rowCount) => {
  const random = seededRandom(1, rowCount);
  const [a, b] = [randomColumn(rowCount, random), randomColumn(rowCount, random)];
  const edited = withWrites(a, [{ row: 3, value: 'new' }]);
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  for (const other of [a, b, edited]) {
    const isSame = sameCells(a, other);
    expect(rows.filter((row) => isSame(row, row) !== (valueAt(a, row) === valueAt(other, row)))).toEqual([]);
  }
  const isBlankAt = blankCells(a);
  expect(rows.filter((row) => isBlankAt(row) !== isBlank(valueAt(a, row)))).toEqual([]);

  for (const share of [0, 0.1, 0.99, 1]) {
    const places = Uint32Array.from(sampleIndexes(rowCount, Math.floor(share * rowCount), random));
    const cells = randomColumn(places.length, random);
    const expected = rows.map((row) => valueAt(a, row));
    for (const [place, row] of places.entries()) expected[row] = valueAt(cells, place);
    const laid = laidOver(cells, places, a);
    expect(rows.filter((row) => valueAt(laid, row) !== expected[row])).toEqual([]);
    expect(new Set(laid.values).size).toBe(textsOf(laid).length);
  }
});
