import { visibleShapeOf } from '@emend/text';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../random';
import { withWrites } from '../table';
import { tableFromRows } from '../table-builder';
import { compareValues } from './compare-values';
import {
  chooseAxis,
  countBins,
  countOccurring,
  indexColumn,
  Mask,
  measure,
  plainRuler,
  rankCodes,
  regroup,
  SCALES,
  searchCounts,
  searchRows,
  sortRows,
  testValues,
  withCounts,
} from './index';
import { roughOrder } from './rough-order';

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
const valuesOf = ({ texts }) => Array.from({ length: texts.length }, (_, code) => texts.at(code));
const everyRow = (cells) => Mask.all(cells.length);
const countWithin = (column, mask) => withCounts(column, mask, (counts) => counts.slice());

/** A column that has been edited, its cells as a plain array, and some of its rows. */
const edited = fc
  .array(fc.tuple(value, fc.option(value, { freq: 2 }), fc.boolean()), { maxLength: 40, size: 'max' })
  .map((rows) => {
    const imported = columnOf(rows.map(([cell]) => cell));
    const writes = rows.flatMap(([, value], row) => (value === null ? [] : { row, value }));
    const chosen = [...rows.keys()].filter((row) => rows[row][2]);
    return {
      column: indexColumn(withWrites(imported, writes), imported),
      cells: rows.map(([cell, edit]) => edit ?? cell),
      mask: Mask.of(rows.length, chosen),
      rows: chosen,
    };
  });
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1 });
const rowsWhere = (cells, passes) => [...cells.keys()].filter((row) => passes(cells[row]));

test('only plain numbers and real ISO dates can be measured', () => {
  expect(['-1.5', '+2', '.5', '1e3'].map((cell) => measure(cell, 'number'))).toEqual([-1.5, 2, 0.5, 1000]);
  expect(['1970-01-02', '1970-01-03T23:00-09:00'].map((cell) => measure(cell, 'date'))).toEqual([1, 2]);
  for (const cell of ['', ' 1', '1,000', '0x10', '1e999', '2023-02-29', '2023-13-01', '2023-1-1']) {
    expect([measure(cell, 'number'), measure(cell, 'date')]).toEqual([Number.NaN, Number.NaN]);
  }
});

test('numbers come by size, then text as a person would file it', async () => {
  const sorted = ['-10', '-2.5', '.5', '9', '10', '', 'apple', 'Banana', 'écru', 'item 9', 'item 10'];
  const cells = sorted.toReversed();
  const rows = await sortRows(indexColumn(columnOf(cells)), everyRow(cells), { descending: false });
  expect(Array.from(rows, (row) => cells[row])).toEqual(sorted);
});

test('the order is total, so that it does not depend on where values start', async () => {
  await holds(fc.uniqueArray(value, { size: 'medium' }), async (values) => {
    const sorted = values.toSorted(compareValues);
    expect(sorted.every((a, at) => sorted.slice(at + 1).every((b) => compareValues(a, b) < 0))).toBe(true);
  });
});

test('sorting by counting agrees with a plain stable sort', async () => {
  await holds(
    edited,
    fc.boolean(),
    fc.nat(12),
    fc.nat(6),
    async ({ column, cells, mask, rows }, descending, offset, limit) => {
      const expected = rows.toSorted((a, b) => compareValues(cells[a], cells[b]) * (descending ? -1 : 1));
      expect([...(await sortRows(column, mask, { descending }))]).toEqual(expected);
      expect([...(await sortRows(column, mask, { descending }, offset, limit))]).toEqual(
        expected.slice(offset, offset + limit),
      );
    },
  );
});

test('the rough order is exact for plain values, so that the collator is seldom needed', async () => {
  const signs = [...Array(127).keys()]
    .map((unit) => String.fromCharCode(unit))
    .filter((sign) => /[\s!-~]/.test(sign));
  const values = [
    ...signs.filter((sign) => sign === sign.toLowerCase()).map((sign) => `x${sign}`),
    ...['-10', '-2.5', '0', '.5', '9', '10', '', 'Banana', 'écru', 'egg', 'n 9', 'n 010', 'n 11', 'Яр', 'юг'],
  ].reverse();
  const order = await roughOrder(
    indexColumn(columnOf(values)).dictionary.texts,
    Uint32Array.from(values.keys()),
  );
  expect(Array.from(order, (code) => values[code])).toEqual(values.toSorted(compareValues));
});

const factsOf = async ({ dictionary }) => ({
  values: valuesOf(dictionary),
  blanks: await dictionary.blanks(),
  measures: await dictionary.measures(plainRuler('number')),
  shapes: (await dictionary.shapes()).codes,
  codes: await dictionary.codesOf(valuesOf(dictionary)),
});

test('facts that are taken over from other versions are those worked out afresh, however edits branch', async () => {
  const edit = fc.tuple(fc.nat(2), fc.array(value, { minLength: 1, maxLength: 3 }), fc.boolean());
  await holds(fc.array(edit), async (edits) => {
    const imported = columnOf(['b', 'a', '1']);
    const versions = [imported];
    for (const [back, values, isAsked] of edits) {
      const writes = values.map((value, row) => ({ row, value }));
      const column = withWrites(versions[back] ?? imported, writes);
      versions.unshift(column);
      const indexed = indexColumn(column, imported);
      if (isAsked)
        expect(await factsOf(indexed)).toEqual(await factsOf(indexColumn(columnOf(column.values))));
    }
  });
});

test('a large column is explored while it stays packed, and an edit costs a few reads', async () => {
  const random = seededRandom(1);
  const piece = () => [...'aAbBßøé019- '][Math.floor(12 * random())];
  const cells = Array.from({ length: 36_000 }, () => Array.from({ length: 7 }, piece).join(''));
  const imported = columnOf(cells);
  const unpack = vi.spyOn(imported.packed, 'toArray');
  const column = indexColumn(imported);
  const sorted = [...cells.keys()].sort((a, b) => compareValues(cells[a], cells[b]));
  expect((await sortRows(column, everyRow(cells), { descending: false })).join()).toBe(sorted.join());
  expect([...(await searchRows([column], everyRow(cells), 'Ab9')).rows()]).toEqual(
    rowsWhere(cells, (cell) => /ab9/i.test(cell)),
  );

  async function explore(column) {
    const indexed = indexColumn(column, imported);
    await indexed.dictionary.measures(plainRuler('number'));
    for (const kind of ['value', 'shape', 'blank']) await testValues(indexed, { kind, values: ['new'] });
  }
  const first = withWrites(
    imported,
    cells.slice(0, 500).map((cell, row) => ({ row, value: `${cell}!` })),
  );
  await explore(first);
  const second = withWrites(first, [{ row: 0, value: 'new' }]);
  const read = vi.spyOn(second.packed, 'at');
  await explore(second);
  // The values that the first edit added are compared once, and nothing is derived from them again.
  expect(read.mock.calls.length).toBeLessThan(600);
  expect(unpack).not.toHaveBeenCalled();
});

test('searching bytes agrees with reading every cell', async () => {
  await holds(
    edited,
    fc.nat(),
    fc.nat(2),
    fc.integer({ min: 1, max: 3 }),
    async ({ column, cells }, pick, start, length) => {
      const needle = (cells[pick % cells.length] ?? '').slice(start, start + length).toUpperCase() || '1';
      const others = cells.toReversed();
      const has = (cell) => cell.toLowerCase().includes(needle.toLowerCase());
      const found = await searchRows([column, indexColumn(columnOf(others))], everyRow(cells), needle);
      expect([...found.rows()]).toEqual(
        [...cells.keys()].filter((row) => has(cells[row]) || has(others[row])),
      );
      const counts = await countWithin(column, everyRow(cells));
      expect([...(await searchCounts(column.dictionary, counts, needle))]).toEqual(
        valuesOf(column.dictionary).map((value, code) => (has(value) ? counts[code] : 0)),
      );
    },
  );
});

test('each kind of facet agrees with testing every cell', async () => {
  await holds(edited, value, fc.integer({ min: -20, max: 300 }), async ({ column, cells }, other, from) => {
    const values = [...cells.slice(0, 2), other];
    const passing = async (facet) => [...(await testValues(column, facet)).rows()];
    const shapes = values.map(visibleShapeOf);
    expect(await passing({ kind: 'value', values })).toEqual(
      rowsWhere(cells, (cell) => values.includes(cell)),
    );
    expect(await passing({ kind: 'blank' })).toEqual(rowsWhere(cells, (cell) => /^ *$/.test(cell)));
    expect(await passing({ kind: 'shape', values: shapes })).toEqual(
      rowsWhere(cells, (cell) => shapes.includes(visibleShapeOf(cell))),
    );
    expect(await passing({ kind: 'range', scale: 'number', from: String(from) })).toEqual(
      rowsWhere(cells, (cell) => measure(cell, 'number') >= from),
    );
  });
});

test('counts, by value and by shape, agree with grouping the cells', async () => {
  await holds(edited, async ({ column, cells, mask, rows }) => {
    const { dictionary } = column;
    const kept = rows.map((row) => cells[row]);
    const counts = await countWithin(column, mask);
    const shapes = await dictionary.shapes();
    expect([...counts]).toEqual(
      valuesOf(dictionary).map((value) => kept.filter((cell) => cell === value).length),
    );
    expect([...regroup(counts, shapes)]).toEqual(
      valuesOf(shapes.dictionary).map(
        (shape) => kept.filter((cell) => visibleShapeOf(cell) === shape).length,
      ),
    );
    expect(countOccurring(counts)).toBe(new Set(kept).size);
    expect(countOccurring(counts, await dictionary.blanks())).toBe(
      new Set(kept.filter((cell) => cell.trim())).size,
    );
  });
});

test('counts that are on loan are not touched by other counting', async () => {
  await holds(edited, edited, async (outer, inner) => {
    await withCounts(outer.column, outer.mask, async (counts) => {
      const before = counts.slice();
      await countWithin(inner.column, inner.mask);
      expect(counts).toEqual(before);
    });
  });
});

test('the first few by count are those of a full sort', async () => {
  const counted = fc.array(fc.nat(6), { maxLength: 60, size: 'max' });
  await holds(
    counted,
    fc.constantFrom('commonest', 'rarest'),
    fc.integer({ min: 1, max: 8 }),
    async (counts, first, limit) => {
      const sign = first === 'rarest' ? 1 : -1;
      const all = [...counts.keys()]
        .filter((code) => counts[code] > 0)
        .sort((a, b) => sign * (counts[a] - counts[b]));
      expect(rankCodes(Uint32Array.from(counts), first, limit)).toEqual(all.slice(0, limit));
    },
  );
});

async function histogramOf(column, mask) {
  const axis = chooseAxis(
    column,
    mask.without(await testValues(column, { kind: 'blank' })),
    SCALES.map(plainRuler),
    10,
  );
  return (
    axis && countBins(await countWithin(column, mask), await column.dictionary.measures(axis.ruler), axis)
  );
}

test('every row is in one bar or among the others, and a bar’s range selects exactly its rows', async () => {
  let chartCount = 0;
  await holds(edited, async ({ column, cells }) => {
    const histogram = await histogramOf(column, everyRow(cells));
    if (!histogram) return;
    chartCount++;
    const { scale, bins, others } = histogram;
    expect(bins.length).toBeLessThanOrEqual(10);
    expect(bins.reduce((sum, { count }) => sum + count, others)).toBe(cells.length);
    for (const { count, from, to } of bins) {
      expect((await testValues(column, { kind: 'range', scale, from, to })).count()).toBe(count);
    }
  });
  expect(chartCount).toBeGreaterThan(30);
});

test('one wild value does not flatten a histogram, dates have one, and words have none', async () => {
  const chart = (cells) => histogramOf(indexColumn(columnOf(cells)), everyRow(cells));
  const { bins } = await chart([...Array.from({ length: 200 }, (_, row) => String(row % 10)), '9999999']);
  expect(bins.map(({ count }) => count)).toEqual([...Array(9).fill(20), 21]);
  expect(await chart(['2024-02-29', '2024-03-01 09:30', '', 'soon'])).toEqual({
    scale: 'date',
    bins: ['2024-02-29', '2024-03-01'].map((day) => ({ count: 1, from: day, to: day })),
    others: 2,
  });
  expect(await chart(['one', 'two', '3'])).toBeNull();
});

test('by a ruler, rows sort by size, with equals and what it cannot read as they are filed', async () => {
  const amount = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -3, max: 3 }),
  );
  const cell = fc.oneof(
    fc.tuple(fc.constantFrom('$', '£'), amount).map((parts) => parts.join('')),
    fc.constantFrom('', 'free', 'ask'),
  );
  const measure = (value) => (/^[$£]/.test(value) ? Number(value.slice(1)) : Number.NaN);
  const rank = (value) => (Number.isNaN(measure(value)) ? Number.POSITIVE_INFINITY : measure(value));
  await holds(fc.array(cell), async (cells) => {
    const column = indexColumn(columnOf(cells));
    const by = async (ruler) =>
      Array.from(await sortRows(column, everyRow(cells), { descending: false, ruler }), (row) => cells[row]);
    const filed = await by(undefined);
    expect(await by({ scale: 'number', key: 'money', measure })).toEqual(
      filed.toSorted((a, b) => Math.sign(rank(a) - rank(b)) || 0),
    );
    expect(await by({ scale: 'number', key: 'nothing', measure: () => Number.NaN })).toEqual(filed);
  });
});

test('a range of days takes in all of its last day, and no more', async () => {
  const column = indexColumn(columnOf(['0.99', '1', '2.99999', '3']));
  const days = { kind: 'range', scale: 'date', from: '1970-01-02', to: '1970-01-03' };
  expect([
    ...(await testValues(column, days, { scale: 'date', key: 'days', measure: Number })).rows(),
  ]).toEqual([1, 2]);
});
