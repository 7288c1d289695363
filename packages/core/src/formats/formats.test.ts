import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../testing';
import {
  applyFix,
  countColumnFacet,
  getColumnFormat,
  getProfiles,
  previewFix,
  previewFormat,
  readRows,
} from '../use-cases';

const { ada } = await setUpFile();
const [FEE, TOTAL, JOINED, WEIGHT] = [1, 2, 3, 4];

async function members() {
  const table = await importRows(ada, [
    ['motto', 'fee', 'total', 'joined', 'weight'],
    ['be bold', '£1,200.00', '1.446,39', '28/12/2026', '5.3 kg'],
    ['go on', '£85.50', '12,50', '03/01/2027', '12.0 kg'],
    ['try it', '£9.99', '980,00', '2025-06-30', '0.8 kg'],
    ['ask why', '£310.00', '20.100,75', '15/02/2026', '7.5 kg'],
    ['', '£42.00', '3,10', '01/03/2026', '41.2 kg'],
    ['keep at it', '£7.25', '77,70', '19/11/2025', '2.2 kg'],
  ]);
  const at = (column) => ({ tableId: table.tableId, columnId: table.columnIds[column] });
  const rowsOf = async (view) =>
    (await readRows(ada, { ...table, view, offset: 0, limit: 9 })).rows.map(({ row }) => row);
  const within = (column, scale, from, to) =>
    rowsOf({ facets: [{ ...at(column), kind: 'range', scale, from, to }] });
  const sorted = (column) => rowsOf({ sort: { ...at(column), descending: false } });
  return { table, at, within, sorted };
}

test('headers give each column’s type, as inferred or as chosen', async () => {
  const { table } = await members();
  const shown = async () => (await getProfiles(ada, table)).map(({ type, scale }) => `${type} ${scale}`);
  expect(await shown()).toEqual([
    'text null',
    'money number',
    'number number',
    'date date',
    'quantity number',
  ]);
  await table.setFormat(FEE, { type: 'text' });
  expect((await shown())[FEE]).toBe('text null');
});

test('ranges, histograms and sorting read values by type', async () => {
  const { table, at, within, sorted } = await members();
  expect(await within(FEE, 'number', '100')).toEqual([0, 3]);
  expect(await within(TOTAL, 'number', '980', '1446.39')).toEqual([0, 2]);
  expect(await within(JOINED, 'date', '2026-03-01', '2026-12-28')).toEqual([0, 4]);
  expect(await within(WEIGHT, 'number', '5.3', '12')).toEqual([0, 1, 3]);
  expect(await sorted(TOTAL)).toEqual([4, 1, 5, 2, 0, 3]);
  expect(await sorted(JOINED)).toEqual([2, 5, 3, 4, 0, 1]);

  await table.set(4, FEE, 'waived');
  await table.set(5, FEE, '£5,000');
  expect(await sorted(FEE)).toEqual([2, 1, 3, 0, 5, 4]);
  for (const column of [FEE, TOTAL, JOINED, WEIGHT]) {
    const { scale, bins, others } = (await countColumnFacet(ada, { ...at(column), by: 'range', limit: 9 }))
      .histogram;
    expect(others).toBe(column === FEE ? 1 : 0);
    for (const { from, to, count } of bins.filter(({ count }) => count > 0))
      expect(await within(column, scale, from, to)).toHaveLength(count);
  }
});

test('dates that repairs have written month first are read month first', async () => {
  const { table, within } = await members();
  for (const [row, day] of [
    '12/28/2026',
    '01/03/2027',
    '06/30/2025',
    '02/15/2026',
    '03/01/2026',
    '11/19/2025',
  ].entries())
    await table.set(row, JOINED, day);
  expect(await within(JOINED, 'date', '2026-03-01', '2026-03-01')).toEqual([4]);
});

test('a preview lists the column’s styles, and shows what one would make of its values', async () => {
  const { at } = await members();
  expect(await previewFormat(ada, at(JOINED))).toMatchObject({
    inferredType: 'date',
    inferredStyle: '28/12/2026',
    styles: [
      { example: '28/12/2026', share: expect.closeTo(5 / 6) },
      { example: '2025-06-30', share: expect.closeTo(1 / 6) },
    ],
    coverage: 1,
  });
  expect((await previewFormat(ada, { ...at(JOINED), style: '31 Dec 2024' })).examples).toContainEqual({
    before: '28/12/2026',
    after: '28 Dec 2026',
  });
});

test('a style that is no value of the type is refused, and one that is fixes the type', async () => {
  const { table, at } = await members();
  const error = '“soon” is not a way to write the type “Date”.';
  expect(await previewFormat(ada, { ...at(JOINED), style: 'soon' })).toMatchObject({ error, examples: [] });
  await expect(table.setFormat(JOINED, { style: 'soon' })).rejects.toThrow(error);
  await table.setFormat(JOINED, { style: '2024-12-31' });
  expect(await getColumnFormat(ada, at(JOINED))).toMatchObject({
    style: '2025-06-30',
    settings: { type: 'date', style: '2024-12-31' },
  });
});

test('until a person chooses a style, it is the one that labels led the method to', async () => {
  const { table, at } = await members();
  await table.propose(
    [],
    undefined,
    Object.assign([], { [JOINED]: { format: { type: 'date', example: '2026-12-28' } } }),
  );
  expect(await getColumnFormat(ada, at(JOINED))).toMatchObject({
    type: 'date',
    style: '2025-06-30',
    settings: {},
  });
});

test('a bulk fix writes a column in one style, with the cells that people have decided', async () => {
  const { table, at } = await members();
  await table.set(1, JOINED, '14/01/2027');
  await table.set(3, JOINED, 'soon');
  const request = {
    ...(await table.write()),
    ...at(JOINED),
    fix: { kind: 'style', example: '2024-12-31' },
    limit: 0,
  };
  await applyFix(ada, { ...request, digest: (await previewFix(ada, request)).digest });
  expect((await table.rows()).map((row) => row[JOINED])).toEqual([
    '2026-12-28',
    '2027-01-14',
    '2025-06-30',
    'soon',
    '2026-03-01',
    '2025-11-19',
  ]);
  await expect(previewFix(ada, { ...request, fix: { kind: 'style', example: 'soon' } })).rejects.toThrow(
    'not a way to write',
  );
});
