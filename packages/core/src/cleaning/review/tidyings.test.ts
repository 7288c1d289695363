import { expect, test } from 'vitest';
import { importForTeam, importRows, named, routed, setUpFile, startTestJob } from '../../testing';
import { acceptTidyings, getProgress, getTable, listPatterns } from '../../use-cases';

const { ada } = await setUpFile();

const ROWS = [
  ['town', 'county'],
  ['ely', 'kent'],
  ['rye', 'fife'],
  ['bath', 'avon'],
  ['leek', 'bute'],
];
const tidy = (row, after, confidence = 0.9) => ({ row, after, confidence, isTidying: true });
const TOWNS = [
  tidy(0, 'Ely'),
  tidy(1, 'Rye'),
  tidy(2, 'Bath', 0.89),
  { row: 3, after: 'Leeds', confidence: 1 },
];
const COUNTIES = [tidy(0, 'Kent'), tidy(3, 'Bute')];

async function proposed() {
  const table = await importRows(ada, ROWS);
  const runId = await table.propose([TOWNS, COUNTIES]);
  const accept = async (more = {}, by = table) =>
    acceptTidyings(by.person, { ...(await table.write()), runId, ...more });
  return { table, runId, accept, text: async () => (await table.rows()).flat().join(' ') };
}

test('a pattern never mixes tidyings with other changes, whatever a method calls them', async () => {
  const table = await importRows(ada, ROWS);
  const runId = await table.propose([
    [...TOWNS.slice(0, 2), { row: 2, after: 'Hull', pattern: 'Fix (same meaning)' }, TOWNS[3]],
  ]);
  expect((await listPatterns(ada, table)).patterns).toMatchObject([
    { pattern: 'Fix (same meaning) (same meaning)', isTidying: true, cellCount: 2, sureCount: 2 },
    { pattern: 'Fix', isTidying: false, cellCount: 1, sureCount: 1 },
    { pattern: 'Fix (same meaning)', isTidying: false, cellCount: 1, sureCount: 0 },
  ]);
  await table.decide('accept', runId, 0);
  expect((await table.rows()).map(([town]) => town)).toEqual(['ely', 'rye', 'bath', 'Leeds']);
});

test('nor does a job’s task', async () => {
  const table = await importForTeam(ada, ROWS);
  const val = await table.join('Val', 'validator');
  await startTestJob(table, { detectors: named('joint'), repairers: named('joint'), validators: named(val) });
  const towns = [...TOWNS.slice(0, 2), { row: 2, after: 'Hull' }, TOWNS[3]];
  expect(await routed(table, { joint: [towns] })).toEqual(['Val: validate 0/0,1', 'Val: validate 0/2,3']);
});

test('a program that only removes stray spaces tidies, though it does not say so', async () => {
  const table = await importForTeam(ada, [['town'], [' Ely '], ['Rye  Bay'], [' Hul']]);
  const val = await table.join('Val', 'validator');
  await startTestJob(table, { detectors: named('joint'), repairers: named('joint'), validators: named(val) });
  const towns = ['Ely', 'Rye Bay', 'Hull'].map((after, row) => ({ row, after }));
  expect(await routed(table, { joint: [towns] })).toEqual(['Val: validate 0/0,1', 'Val: validate 0/2']);
});

test('unticked cells are neither counted nor accepted among the sure tidyings', async () => {
  const { table, accept } = await proposed();
  const except = [{ columnId: table.columnIds[1], rows: [0] }];
  const { sureTidyings } = await listPatterns(ada, { tableId: table.tableId, except });
  expect(sureTidyings[1]).toMatchObject({ cellCount: 1, example: { after: 'Bute' } });
  await accept({ except });
  const rows = await table.rows();
  expect([rows[0][1], rows[3][1]]).toEqual([ROWS[1][1], 'Bute']);
});

test('sure repairs are counted apart from the others', async () => {
  const { table } = await proposed();
  expect((await getProgress(ada, table)).curve).toMatchObject([{ proposalCount: 6, sureCount: 5 }]);
  await table.set(0, 0, 'x');
  expect(await getTable(ada, table)).toMatchObject({ reviewCount: 5, sureCount: 4 });
});

test('all sure tidyings are accepted as was said, once under a double click, and undone as one', async () => {
  const { table, accept, text } = await proposed();
  const before = await text();
  expect((await listPatterns(ada, table)).sureTidyings).toMatchObject([
    { columnTitle: 'town', cellCount: 2, example: { before: 'ely', after: 'Ely' } },
    { columnTitle: 'county', cellCount: 2 },
  ]);
  const request = await table.write();
  const answer = { version: 2, summary: 'Accepted 4 sure tidyings in 2 columns' };
  expect(await Promise.all([accept(request), accept(request)])).toEqual([answer, answer]);
  expect(await text()).toBe('Ely Kent Rye fife bath avon leek Bute');
  await expect(accept({ basedOn: 1 })).rejects.toThrow('already been decided');
  await expect(accept()).rejects.toThrow('no sure tidyings');
  await table.undo();
  expect(await text()).toBe(before);
});

test('they leave out protected and hidden columns, and what people have decided since', async () => {
  const { table, accept, text } = await proposed();
  await table.set(0, 0, 'mine');
  await table.setColumn(1, { isProtected: true });
  expect(await accept({ basedOn: 1 })).toMatchObject({ summary: 'Accepted 1 sure tidying in town' });
  expect(await text()).toBe('mine kent Rye fife bath avon leek bute');

  const other = await proposed();
  await other.table.setColumn(0, { hiddenFrom: ['curator'] });
  const runId = await other.table.propose([TOWNS, COUNTIES]);
  await other.accept({ runId }, await other.table.join('Cleo', 'curator'));
  expect(await other.text()).toBe('ely Kent rye fife bath avon leek Bute');
});

test('they cannot be accepted once their column’s settings have changed', async () => {
  const { table, accept, text } = await proposed();
  await table.setFormat(0, { mode: 'leave-alone' });
  await expect(accept({ basedOn: 1 })).rejects.toThrow('The settings of town have changed');
  await accept();
  expect(await text()).toBe('ely Kent rye fife bath avon leek Bute');
});
