import { expect, test } from 'vitest';
import { importRows, setUpFile } from '../../testing';
import { startTestJob } from '../../testing/test-jobs';
import { writeRule } from '../../testing/test-rules';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

async function parcels() {
  const table = await importRows(ada, [
    ['town', 'kilos'],
    ['Ely', '10'],
    ['Rye', '9'],
    ['ELY', 'heavy'],
    ['Ely', '9'],
    ['', '30'],
  ]);
  const [town, kilos] = table.columnIds;
  const rowsOf = async (facets, more = {}) =>
    (await useCases.readRows(ada, { ...table, view: { facets }, offset: 0, limit: 9, ...more })).rows.map(
      ({ row }) => row,
    );
  const inEly = { kind: 'value', columnId: town, values: ['Ely'] };
  return { table, town, kilos, rowsOf, inEly };
}

test('facets combine, and each is counted under the others', async () => {
  const { table, town, kilos, rowsOf, inEly } = await parcels();
  const light = { kind: 'range', columnId: kilos, scale: 'number', to: '9' };
  expect(await rowsOf([inEly, light])).toEqual([3]);
  expect(await rowsOf([{ ...inEly, exclude: true }, light])).toEqual([1]);
  expect(await rowsOf([{ kind: 'blank', columnId: town }])).toEqual([4]);
  expect(await rowsOf([{ kind: 'shape', columnId: town, values: ['A'] }])).toEqual([2]);

  const count = (columnId, by, more) =>
    useCases.countColumnFacet(ada, {
      ...table,
      view: { facets: [inEly, light] },
      columnId,
      by,
      limit: 9,
      ...more,
    });
  const listed = async (...input) =>
    (await count(...input)).list.items.map(({ value, count }) => `${value} ${count}`);
  expect(await listed(town, 'value')).toEqual(['Ely 1', 'Rye 1']);
  expect(await listed(town, 'value', { find: 'RY' })).toEqual(['Ely 1', 'Rye 1']);
  expect(await listed(town, 'value', { view: {}, order: 'rarest', limit: 2 })).toEqual(['Rye 1', 'ELY 1']);
  expect(await listed(kilos, 'value', { view: {}, order: 'name', limit: 3 })).toEqual([
    '9 2',
    '10 1',
    '30 1',
  ]);
  expect(await listed(kilos, 'shape', { view: { search: 'ely' } })).toEqual(['99 1', '9 1', 'a 1']);
  expect((await count(town, 'value')).summary).toEqual({ distinct: 2, filled: 2, blank: 0 });
  const { bins } = (await count(kilos, 'range')).histogram;
  expect(bins.filter(({ count }) => count > 0).map(({ from }) => from)).toEqual(['9', '10']);
  expect(await useCases.getProfiles(ada, table)).toMatchObject([
    { scale: null, distinct: 3, blank: 1, bars: [2, 1, 1] },
    { scale: 'number', distinct: 4, blank: 0 },
  ]);
});

test('counts follow edits, and a past version keeps its own values and states', async () => {
  const { table, town, kilos, rowsOf, inEly } = await parcels();
  const repaired = { kind: 'state', columnId: town, values: ['repaired'] };
  expect(await rowsOf([repaired])).toEqual([]);
  await table.set(2, 0, 'Ely');
  await table.propose([[], [{ row: 2, after: '50' }]]);
  expect([await rowsOf([inEly]), await rowsOf([inEly], { at: 1 })]).toEqual([
    [0, 2, 3],
    [0, 3],
  ]);
  expect([await rowsOf([repaired]), await rowsOf([{ ...repaired, columnId: kilos }])]).toEqual([[2], []]);
  const states = async (more) =>
    (await useCases.countStateFacet(ada, { ...table, ...more })).map(({ count }) => count);
  expect([await states({}), await states({ at: 1 })]).toEqual([
    [1, 0, 1, 0],
    [0, 0, 0, 0],
  ]);
  expect((await useCases.getProfiles(ada, table))[0].distinct).toBe(2);
  await expect(rowsOf([], { at: 9 })).rejects.toThrow('That version of the table does not exist.');
});

test('a rule is a facet until it is retired', async () => {
  const { table, town, rowsOf, inEly } = await parcels();
  const ruleId = await writeRule(table, { kind: 'allowedValues', column: town, values: ['Ely', 'Rye'] });
  const broken = { kind: 'rule', ruleId };
  const counted = async (facets) =>
    (await useCases.countRuleFacets(ada, { ...table, view: { facets } }))[0].count;
  expect(await rowsOf([broken])).toEqual([2]);
  expect([await counted([{ ...broken, exclude: true }]), await counted([inEly])]).toEqual([1, 0]);
  await useCases.retireRule(ada, { ruleId, number: 1, note: 'Too strict' });
  await expect(rowsOf([broken])).rejects.toThrow('not in force');
});

test('a hidden column cannot be searched, sorted, faceted or reached through a rule', async () => {
  const { table, town, inEly } = await parcels();
  const ruleId = await writeRule(table, { kind: 'allowedValues', column: town, values: ['Ely'] });
  await table.setColumn(0, { hiddenFrom: ['dataUser'] });
  const { person } = await table.join('Dee', 'dataUser');
  const totalFor = async (person, view) =>
    (await useCases.readRows(person, { ...table, view, offset: 0, limit: 1 })).total;
  for (const view of [
    { facets: [inEly] },
    { facets: [{ kind: 'state', columnId: town, values: ['flagged'], exclude: true }] },
    { facets: [{ kind: 'rule', ruleId }] },
    { sort: { columnId: town, descending: false } },
  ]) {
    expect(await totalFor(ada, view)).toBeGreaterThan(0);
    await expect(totalFor(person, view)).rejects.toMatchObject({ code: 'notFound' });
  }
  expect([await totalFor(ada, { search: 'rye' }), await totalFor(person, { search: 'rye' })]).toEqual([1, 0]);
  expect(await useCases.countRuleFacets(person, table)).toEqual([]);
});

test('a view is reported as one changeset, less the cells already reported', async () => {
  const { table, kilos, rowsOf } = await parcels();
  const flagged = [{ kind: 'state', columnId: kilos, values: ['flagged'] }];
  const report = async (rowCount) =>
    useCases.reportView(ada, {
      ...(await table.write()),
      columnId: kilos,
      view: { search: 'ely' },
      rowCount,
      note: 'In pounds',
    });
  await table.report(0, 1);
  await expect(report(2)).rejects.toThrow('This view now has 3 rows.');
  await expect(report(10_001)).rejects.toThrow('at most 10,000 cells');
  expect((await report(3)).summary).toBe('Reported 2 cells of kilos');
  expect(await rowsOf(flagged)).toEqual([0, 2, 3]);
  expect((await table.cell(3, 1)).openFlags).toMatchObject([{ reason: 'In pounds' }]);
  expect((await useCases.listReports(ada, {}))[0]).toMatchObject({ row: 2, cellCount: 2 });
  await expect(report(3)).rejects.toThrow('already reported these cells');
  await table.undo();
  expect(await rowsOf(flagged)).toEqual([0]);
});

test('a view’s cells are confirmed as one changeset, which answers their reports', async () => {
  const { table, kilos } = await parcels();
  await table.report(0, 1);
  const confirm = async () =>
    useCases.confirmView(ada, {
      ...(await table.write()),
      columnId: kilos,
      view: { search: 'ely' },
      rowCount: 3,
    });
  const statuses = async () => (await useCases.getTable(ada, table)).counts;
  expect((await confirm()).summary).toBe('Confirmed 3 cells of kilos');
  expect(await statuses()).toMatchObject({ confirmed: 3, flagged: 0 });
  await expect(confirm()).rejects.toThrow('confirmed already');
  await table.undo();
  expect(await statuses()).toMatchObject({ confirmed: 0, flagged: 1 });
});

test('a view is confirmed only as it was seen, and once', async () => {
  const { table, kilos } = await parcels();
  const view = { facets: [{ kind: 'state', values: ['proposed'] }] };
  const look = async () => {
    const { digest, total } = await useCases.readRows(ada, { ...table, view, offset: 0, limit: 1 });
    return { ...(await table.write()), columnId: kilos, view, digest, rowCount: total };
  };
  await table.propose([[], [{ row: 0, after: 'x' }]]);
  const overtaken = await look();
  await table.propose([[], [{ row: 2, after: 'x' }]]);
  await expect(useCases.confirmView(ada, overtaken)).rejects.toThrow('now has other rows');
  const unaware = await look();
  await (await table.join('Dee', 'dataUser')).report(2, 1);
  await expect(useCases.confirmView(ada, unaware)).rejects.toThrow('Dee got to');
  const request = await look();
  const answer = await useCases.confirmView(ada, request);
  await table.propose([]);
  expect(await useCases.confirmView(ada, request)).toEqual(answer);
});

test('a job keeps its view, and chooses afresh each time that it is run', async () => {
  const { table, kilos, inEly } = await parcels();
  const cells = [{ tableId: table.tableId, columnIds: [kilos], view: { facets: [inEly], search: 'e' } }];
  const jobId = await startTestJob(table, { cells, repairers: [{ kind: 'anyone' }] });
  expect(await useCases.getJob(ada, { jobId })).toMatchObject({
    cells: ['kilos of Table, where town is “Ely” and a cell contains “e”'],
    cellCount: 2,
  });
  await useCases.setJobState(ada, { jobId, state: 'cancelled' });
  await table.set(2, 0, 'Ely');
  await useCases.rerunJob(ada, { jobId });
  expect((await useCases.getJob(ada, { jobId })).cellCount).toBe(3);
});

test('a block of cells is read whole and in the view’s order, up to a limit', async () => {
  const { table, town, kilos } = await parcels();
  const input = {
    ...table,
    view: { sort: { columnId: kilos, descending: true } },
    columnIds: [town, kilos],
    offset: 1,
  };
  expect(await useCases.readCells(ada, { ...input, limit: 2 })).toEqual([
    ['', '30'],
    ['Ely', '10'],
  ]);
  expect(await useCases.findRow(ada, { ...input, row: 0 })).toEqual({ index: 2 });
  await expect(useCases.readCells(ada, { ...input, limit: 50_001 })).rejects.toThrow('at most 100,000 cells');
});

test('with a separator, a value facet counts and chooses by item, and follows edits', async () => {
  const table = await importRows(ada, [
    ['trees'],
    ['oak; elm'],
    ['elm;elm;'],
    ['red oak'],
    [''],
    ['oak; elm'],
  ]);
  const byItem = { columnId: table.columnIds[0], separator: ';' };
  const oak = { ...byItem, kind: 'value', values: ['oak'] };
  const rowsOf = async (facet) =>
    (await useCases.readRows(ada, { ...table, view: { facets: [facet] }, offset: 0, limit: 9 })).rows.map(
      ({ row }) => row,
    );
  const listed = async (more) =>
    (
      await useCases.countColumnFacet(ada, { ...table, ...byItem, by: 'value', limit: 9, ...more })
    ).list.items.map(({ value, count }) => `${value} ${count}`);
  expect(await listed({ view: { facets: [oak] } })).toEqual(['elm 3', 'oak 2', 'red oak 1']);
  expect(await listed({ find: 'OAK', order: 'name' })).toEqual(['oak 2', 'red oak 1']);
  const { summary } = await useCases.countColumnFacet(ada, {
    ...table,
    ...byItem,
    by: 'value',
    limit: 1,
    view: { search: '; elm' },
  });
  expect(summary).toEqual({ distinct: 2, filled: 2, blank: 0 });
  expect(await rowsOf(oak)).toEqual([0, 4]);
  expect(await rowsOf({ ...oak, exclude: true })).toEqual([1, 2, 3]);
  expect(await rowsOf({ ...oak, separator: ' ' })).toEqual([2]);
  await table.set(3, 0, 'yew;oak');
  expect(await rowsOf(oak)).toEqual([0, 3, 4]);
  expect(await listed({ view: { search: 'yew' } })).toEqual(['yew 1', 'oak 1']);
});
