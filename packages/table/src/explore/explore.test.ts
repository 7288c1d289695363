import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markedRows, withWrites } from '../table';
import { tableFromRows } from '../table-builder';
import { compareValues } from './filing-order';
import {
  chooseAxis,
  countBins,
  countWithin,
  indexColumn,
  measure,
  rankCodes,
  regroup,
  searchRows,
  sortRows,
  summariseCounts,
  testValues,
} from './index';
import { shapeOf } from './shape';

const text = fc.string({ unit: fc.constantFrom(...'aAbéİΣ😀019-. \0'), maxLength: 4 });
const value = fc.oneof(
  text,
  fc.integer({ min: -20, max: 300 }).map(String),
  fc.constantFrom('', '0.1', '1e300', '-1e308'),
);
const columnOf = (cells) =>
  tableFromRows(
    ['a'],
    cells.map((cell) => [cell]),
  ).columns[0];
const everyRow = (cells) => new Uint8Array(cells.length).fill(1);

/** A column that has been edited, its cells as a plain array, and some of its rows. */
const edited = fc
  .array(fc.tuple(value, fc.option(value, { freq: 2 }), fc.boolean()), { maxLength: 40, size: 'max' })
  .map((rows) => {
    const imported = columnOf(rows.map(([cell]) => cell));
    const writes = rows.flatMap(([, value], row) => (value === null ? [] : { row, value }));
    return {
      column: indexColumn(withWrites(imported, writes), imported),
      cells: rows.map(([cell, edit]) => edit ?? cell),
      mask: Uint8Array.from(rows, ([, , isIn]) => Number(isIn)),
      rows: [...rows.keys()].filter((row) => rows[row][2]),
    };
  });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });
const rowsWhere = (cells, passes) => [...cells.keys()].filter((row) => passes(cells[row]));

test.each([
  ['Flat 12B', 'Aa 99A'],
  ['ÉCOLE  nº7', 'A  a9'],
  ['e\u0301te\u0301', 'a'],
  ['東京-٣', 'a-9'],
  ['1'.repeat(50), `${'9'.repeat(40)}…`],
])('%s has the shape %s', (cell, shape) => {
  expect(shapeOf(cell)).toBe(shape);
});

test('only plain numbers and real ISO dates can be measured', () => {
  expect(['-1.5', '+2', '.5', '1e3'].map((cell) => measure(cell, 'number'))).toEqual([-1.5, 2, 0.5, 1000]);
  expect(['1970-01-02', '1970-01-03T23:00-09:00'].map((cell) => measure(cell, 'date'))).toEqual([1, 2]);
  for (const cell of ['', ' 1', '1,000', '0x10', '1e999', '2023-02-29', '2023-13-01', '2023-1-1']) {
    expect([measure(cell, 'number'), measure(cell, 'date')]).toEqual([Number.NaN, Number.NaN]);
  }
});

test('numbers come by size, then text as a person would file it', () => {
  const sorted = ['-10', '-2.5', '.5', '9', '10', '', 'apple', 'Banana', 'écru', 'item 9', 'item 10'];
  const { dictionary } = indexColumn(columnOf(sorted.toReversed()));
  expect(Array.from(dictionary.order(), (code) => dictionary.values[code])).toEqual(sorted);
});

test('the order is total, so that it does not depend on where values start', () => {
  holds(fc.uniqueArray(value, { size: 'medium' }), (values) => {
    const sorted = values.toSorted(compareValues);
    expect(sorted.every((a, at) => sorted.slice(at + 1).every((b) => compareValues(a, b) < 0))).toBe(true);
  });
});

test('sorting by counting agrees with a plain stable sort', () => {
  holds(edited, fc.boolean(), ({ column, cells, mask, rows }, descending) => {
    const expected = rows.toSorted((a, b) => compareValues(cells[a], cells[b]) * (descending ? -1 : 1));
    expect([...sortRows(column, mask, descending)]).toEqual(expected);
  });
});

test('a column takes nothing from one that it was not made from', () => {
  const column = indexColumn(columnOf(['b', 'a', 'c']), columnOf(['a', 'b']));
  expect([...column.dictionary.order()]).toEqual([1, 0, 2]);
});

test('searching by signatures agrees with reading every cell', () => {
  holds(
    edited,
    fc.nat(),
    fc.nat(2),
    fc.integer({ min: 1, max: 3 }),
    ({ column, cells }, pick, start, length) => {
      const needle = (cells[pick % cells.length] ?? '').slice(start, start + length).toUpperCase() || '1';
      const others = cells.toReversed();
      const has = (cell) => cell.toLowerCase().includes(needle.toLowerCase());
      const found = searchRows([column, indexColumn(columnOf(others))], cells.length, needle);
      expect([...markedRows(found)]).toEqual(
        [...cells.keys()].filter((row) => has(cells[row]) || has(others[row])),
      );
    },
  );
});

test('each kind of facet agrees with testing every cell', () => {
  holds(edited, value, fc.integer({ min: -20, max: 300 }), ({ column, cells }, other, from) => {
    const values = [...cells.slice(0, 2), other];
    const passing = (facet) => [...markedRows(testValues(column, facet))];
    const shapes = values.map(shapeOf);
    expect(passing({ kind: 'value', values })).toEqual(rowsWhere(cells, (cell) => values.includes(cell)));
    expect(passing({ kind: 'blank' })).toEqual(rowsWhere(cells, (cell) => /^ *$/.test(cell)));
    expect(passing({ kind: 'shape', values: shapes })).toEqual(
      rowsWhere(cells, (cell) => shapes.includes(shapeOf(cell))),
    );
    expect(passing({ kind: 'range', scale: 'number', from: String(from) })).toEqual(
      rowsWhere(cells, (cell) => measure(cell, 'number') >= from),
    );
  });
});

test('counts, by value and by shape, agree with grouping the cells', () => {
  holds(edited, ({ column, cells, mask, rows }) => {
    const { dictionary } = column;
    const kept = rows.map((row) => cells[row]);
    const filled = kept.filter((cell) => cell.trim());
    const counts = countWithin(column, mask);
    const shapes = dictionary.shapes();
    expect([...counts]).toEqual(
      dictionary.values.map((value) => kept.filter((cell) => cell === value).length),
    );
    expect([...regroup(counts, shapes)]).toEqual(
      shapes.values.map((shape) => kept.filter((cell) => shapeOf(cell) === shape).length),
    );
    expect(summariseCounts(counts, dictionary.blanks())).toEqual({
      filled: filled.length,
      blank: kept.length - filled.length,
      distinct: new Set(filled).size,
    });
  });
});

test('the first few by count are those of a full sort', () => {
  const counted = fc.array(fc.nat(6), { maxLength: 60, size: 'max' });
  holds(
    counted,
    fc.constantFrom('commonest', 'rarest'),
    fc.integer({ min: 1, max: 8 }),
    (counts, first, limit) => {
      const sign = first === 'rarest' ? 1 : -1;
      const all = [...counts.keys()]
        .filter((code) => counts[code] > 0)
        .sort((a, b) => sign * (counts[a] - counts[b]));
      expect(rankCodes(Uint32Array.from(counts), first, limit)).toEqual(all.slice(0, limit));
    },
  );
});

function histogramOf(column, mask) {
  const axis = chooseAxis(column, mask, 10);
  return axis && countBins(countWithin(column, mask), column.dictionary.measures(axis.scale), axis);
}

test('every row is in one bar or among the others, and a bar’s range selects exactly its rows', () => {
  let chartCount = 0;
  holds(edited, ({ column, cells }) => {
    const histogram = histogramOf(column, everyRow(cells));
    if (!histogram) return;
    chartCount++;
    const { scale, bins, others } = histogram;
    expect(bins.length).toBeLessThanOrEqual(10);
    expect(bins.reduce((sum, { count }) => sum + count, others)).toBe(cells.length);
    for (const { count, from, to } of bins) {
      expect(markedRows(testValues(column, { kind: 'range', scale, from, to })).length).toBe(count);
    }
  });
  expect(chartCount).toBeGreaterThan(30);
});

test('one wild value does not flatten a histogram, dates have one, and words have none', () => {
  const chart = (cells) => histogramOf(indexColumn(columnOf(cells)), everyRow(cells));
  const { bins } = chart([...Array.from({ length: 200 }, (_, row) => String(row % 10)), '9999999']);
  expect(bins.map(({ count }) => count)).toEqual([...Array(9).fill(20), 21]);
  expect(chart(['2024-02-29', '2024-03-01 09:30', '', 'soon'])).toEqual({
    scale: 'date',
    bins: ['2024-02-29', '2024-03-01'].map((day) => ({ count: 1, from: day, to: day })),
    others: 2,
  });
  expect(chart(['one', 'two', '3'])).toBeNull();
});
