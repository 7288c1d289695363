import { expect, test } from 'vitest';
import { readLabels } from '../../cleaning/labelling/read-labels';
import { readHead } from '../../platform/table/head';
import { importRows, setUpFile } from '../../testing';
import { fixInBulk } from '../../testing/test-recipes';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

const parse = (text: string) => text.split(' ').map((line) => line.split(','));
const show = async (table) => (await table.rows()).map((row) => row.join()).join(' ');
const load = (text: string) => importRows(ada, parse(text));
const append = (table, text: string) => table.reload(parse(text), { mode: 'append' });
const findings = async (table) => (await useCases.listLoadedFindings(ada, { ...table, limit: 50 })).cells;

const UPPER = { kind: 'case', to: 'upper' } as const;

async function shouting() {
  const table = await load('id,town 1,leeds');
  await fixInBulk(table, 1, UPPER);
  return table;
}

test('after four bulk fixes, a reload with 20 new rows has all 80 of their cells fixed, until it is undone', async () => {
  const header = ['id', 'name', 'town', 'weight', 'state'];
  const ids = (length: number) => Array.from({ length }, (_, row) => row);
  const dirty = (row: number) => [`R${row}`, ` Shop ${row} `, 'leeds', `${row} kg`, 'opn'];
  const clean = (row: number) => [`R${row}`, `Shop ${row}`, 'LEEDS', `${row}`, 'open'];
  const table = await importRows(ada, [header, ...ids(30).map(dirty)]);
  await fixInBulk(table, 1, { kind: 'spaces', where: 'ends' });
  await fixInBulk(table, 2, UPPER);
  await fixInBulk(table, 3, { kind: 'replace', find: ' kg', replacement: '' });
  await fixInBulk(table, 4, { kind: 'identical', from: 'opn', to: 'open' });
  const file = [header, ...ids(50).map(dirty)];
  const trial = await table.reload(file, { isTrial: true });
  const { comparison, version } = await table.reload(file);

  expect(await table.rows()).toEqual(ids(50).map(clean));
  expect(comparison).toEqual(trial.comparison);
  expect(comparison).toMatchObject({
    recipe: { fixedCount: 80, steps: Array(4).fill({ fixedCount: 20 }) },
    drift: [],
  });
  const { kinds } = await useCases.listRecurring(ada, table);
  expect(kinds.filter(({ carriedCount }) => carriedCount === 0)).toMatchObject(
    Array(4).fill({ cellCount: 20, fileCount: 1 }),
  );
  await table.undo(version);
  expect(await table.rows()).toEqual(ids(30).map(clean));
  await table.redo(version);
  expect(await table.rows()).toEqual(ids(50).map(clean));
});

test('a changed cell is fixed, and the fix goes with the load, even if the same value comes again', async () => {
  const table = await shouting();
  const { version } = await table.reload(parse('id,town 1,york'));
  expect(await show(table)).toBe('1,YORK');
  await table.undo(version);
  expect(await show(table)).toBe('1,LEEDS');
  const [{ id: stepId }] = (await useCases.getRecipe(ada, table)).steps;
  await useCases.changeRecipeStep(ada, { ...(await table.write()), stepId, isOff: true });
  await table.reload(parse('id,town 1,york'));
  expect(await show(table)).toBe('1,york');
});

test('its writes are a step’s, which is validated, blamed and suspended, and a person’s answer stays', async () => {
  const table = await shouting();
  await append(table, 'id,town 2,eBay 3,york');
  const [write] = (await table.cell(1, 1)).history;
  expect(write).toMatchObject({
    isByProgram: true,
    factors: [{ role: 'repairer', name: expect.stringMatching(/^Recipe step: .*“town”/) }],
  });
  const validator = await table.join('Val', 'validator');
  await validator.judge(1, 1, 'overturn');
  await validator.judge(2, 1, 'accept');
  await table.reload(parse('id,town 1,leeds 2,eBay 3,york'));
  expect(await show(table)).toBe('1,LEEDS 2,eBay 3,YORK');

  const { id: factorId } = await ada.db.factor.findFirstOrThrow({
    where: { tableId: table.tableId, key: { startsWith: 'step:' } },
  });
  const outcomes = await ada.db.outcome.findMany({
    where: { factorIds: { has: factorId } },
    orderBy: { row: 'asc' },
  });
  expect(outcomes).toMatchObject([{ isRight: false }, { isRight: true }]);
  expect(JSON.stringify(await useCases.getReliability(ada, { datasetId: table.datasetId }))).toContain(
    write.factors[0].name,
  );
  await useCases.suspendSource(ada, { factorId, isSuspended: true });
  await append(table, 'id,town 4,ely');
  expect((await table.rows())[3]).toEqual(['4', 'ely']);
  expect((await useCases.getRecipe(ada, table)).steps).toMatchObject([{ isSuspended: true }]);
});

test('in a protected column it only proposes, and it keeps to a column’s mode', async () => {
  const table = await load('id,a,b,c 1,x,x,x');
  await fixInBulk(table, null, { kind: 'replace', find: 'x', replacement: 'y' });
  await table.setColumn(1, { isProtected: true });
  await table.setFormat(2, { mode: 'format-only' });
  const { comparison } = await append(table, 'id,a,b,c 2,x,x,x');
  expect(await show(table)).toBe('1,y,y,y 2,x,x,y');
  expect(comparison.recipe).toMatchObject({ fixedCount: 1, steps: [{ fixedCount: 1, proposedCount: 1 }] });
  expect(await findings(table)).toMatchObject([{ row: 1, title: 'a', proposal: 'y' }]);
  const [{ title }] = (await useCases.getRecipe(ada, table)).steps;
  await table.decide('accept', null, 1, { pattern: `Recipe step: ${title}` });
  expect(await show(table)).toBe('1,y,y,y 2,y,x,y');
  expect((await useCases.getRecipe(ada, table)).steps).toHaveLength(1);
});

test('labels go on teaching, and the recipe’s writes are not taken for any', async () => {
  const table = await shouting();
  await table.label(0, [{ kind: 'right' }, { kind: 'right' }]);
  const labels = async () => readLabels(ada, await readHead(ada.db, table.tableId));
  const before = await labels();
  await append(table, 'id,town 2,york');
  expect(before).toHaveLength(1);
  expect(await labels()).toEqual(before);
});

test('rows are matched by the file’s columns, and compared as the steps shape them', async () => {
  const table = await load('id,name,size 1,ann_le,2 2,bob_orr,3 3,test_row,4');
  await table.step({ kind: 'removeRows' }, { view: { search: 'test' } });
  await table.step({
    kind: 'split',
    column: 'name',
    by: { kind: 'separator', separator: '_' },
    into: ['first', 'last'],
  });
  await table.step({ kind: 'formula', column: 'size', formula: '[size] * 2' });
  await table.step({ kind: 'removeColumns', columns: ['id'] });
  const { columns } = await useCases.getTable(ada, table);
  await useCases.setCell(ada, { ...(await table.write()), row: 0, columnId: columns[1].id, value: 'lee' });
  expect((await useCases.getReloadOptions(ada, table)).columns.map(({ title }) => title)).toEqual([
    'id',
    'name',
    'size',
  ]);

  const { comparison } = await table.reload(
    parse('id,name,size 4,cy_day,big 3,test_row,4 2,bob_orr,3 1,ann_low,2'),
  );
  expect(await show(table)).toBe('cy,day,big bob,orr,6 ann,low,4');
  expect(comparison).toMatchObject({
    rows: { same: 1, changed: 1, added: 1, removed: 0 },
    columns: [{ title: 'last', count: 1 }],
    key: [table.columnIds[0]],
    recipe: { steps: [{ failureCount: 1 }] },
  });
  expect((await useCases.listConflicts(ada, { ...table, limit: 5 })).conflicts).toMatchObject([
    { ours: 'lee', oldSource: 'le', newSource: 'low' },
  ]);
  expect(await findings(table)).toMatchObject([{ row: 3, title: 'size', value: 'big', proposal: null }]);
});

test('a file that lacks a step’s column is refused with both named, unless it only updates', async () => {
  const table = await shouting();
  const mapping = table.columnIds.slice(0, 1);
  await expect(table.reload(parse('id 2'), { mapping })).rejects.toThrow(
    /no column for “town”, which a step .* in “town”/,
  );
  await table.reload(parse('id 2'), { mapping, mode: 'update' });
  expect(await show(table)).toBe('1,LEEDS 2,');
});

test('a load says how it has drifted, and lists only what is open in its own cells', async () => {
  const rows = (from: number, state: string) =>
    Array.from({ length: 20 }, (_, row) => [`R${from + row}`, state, 'x']);
  const table = await importRows(ada, [['id', 'state', 'old'], ...rows(0, 'Open')]);
  const mapping = [...table.columnIds.slice(0, 2), 'new' as const];
  const { comparison } = await table.reload(
    [['id', 'state', 'extra'], ...rows(0, 'Open'), ...rows(20, 'Held')],
    { mapping },
  );
  expect(comparison.drift).toMatchObject([
    { kind: 'newColumn', title: 'extra' },
    { kind: 'missingColumn', title: 'old' },
    { kind: 'newCategory', title: 'state', count: 20, examples: ['Held'] },
  ]);
  await table.report(3, 1);
  await table.report(25, 1, { note: 'Never heard of it' });
  expect(await findings(table)).toMatchObject([{ row: 25, value: 'Held', reason: 'Never heard of it' }]);
});

test('a blank key that the recipe fills is not flagged as well', async () => {
  const table = await load('id,town ,Leeds');
  await fixInBulk(table, 0, { kind: 'identical', from: '', to: 'none' });
  await append(table, 'id,town ,York');
  expect(await show(table)).toBe('none,Leeds none,York');
});

test('a load keeps an edit that is made while it runs, and is refused if a fix that it ran is undone', async () => {
  const table = await shouting();
  const file = parse('id,town 1,leeds 2,york');
  await expect(table.reload(file, {}, { meanwhile: () => table.undo() })).rejects.toThrow('undone meanwhile');
  await table.redo();
  await table.reload(file, {}, { meanwhile: () => table.set(0, 1, 'Leeds') });
  expect(await show(table)).toBe('1,Leeds 2,YORK');
});

test('a file that needs too many repairs is refused by its trial', async () => {
  const header = Array.from({ length: 101 }, (_, place) => `c${place}`);
  const rowOf = (row: number) => header.map((_, place) => (place === 0 ? `${row}` : 'x'));
  const table = await importRows(ada, [header, rowOf(0)]);
  await fixInBulk(table, null, { kind: 'replace', find: 'x', replacement: 'y' });
  const file = [header, ...Array.from({ length: 20_002 }, (_, row) => rowOf(row))];
  await expect(table.reload(file, { isTrial: true })).rejects.toThrow('over 2,000,000 cells');
});
