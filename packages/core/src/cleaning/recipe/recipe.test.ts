import { readRecipe, writeRecipe } from '@emend/recipe';
import { describe, expect, test } from 'vitest';
import { withTableLock } from '../../platform/table/lock-table';
import { importRows, setUpFile, writeRule } from '../../testing';
import { fixInBulk } from '../../testing/test-recipes';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();

const parse = (text: string) => text.split(' ').map((line) => line.split(','));
const show = async (table) => (await table.rows()).map((row) => row.join()).join(' ');
const load = (text: string) => importRows(ada, parse(text));
const stepsOf = async (table) => (await useCases.getRecipe(table.person, table)).steps;
const exported = async (table) => readRecipe((await useCases.exportRecipe(table.person, table)).text);
const change = async (table, place: number, more) =>
  useCases.changeRecipeStep(table.person, {
    ...(await table.write()),
    stepId: (await stepsOf(table))[place].id,
    ...more,
  });

const UPPER = { kind: 'case', to: 'upper' } as const;
const SPLIT = {
  kind: 'split',
  column: 'name',
  by: { kind: 'separator', separator: '_' },
  into: ['first', 'last'],
};

test('a bulk fix is a step, with its view and its unticked values, for as long as it stands', async () => {
  const table = await load('id,town,kind 1,leeds,a 2,n/a,a 3,york,b');
  const view = { facets: [{ kind: 'value' as const, columnId: table.columnIds[2], values: ['a'] }] };
  const { version } = await fixInBulk(table, 1, UPPER, { view, unticked: ['n/a'] });
  expect((await exported(table)).steps).toMatchObject([
    {
      step: {
        fix: UPPER,
        except: [{ column: 'town', values: ['n/a'] }],
        where: [{ column: 'kind', values: ['a'] }],
      },
    },
  ]);
  await table.reload(parse('id,town,kind 4,bath,a 5,n/a,a 6,ely,b'), { mode: 'append' });
  expect(await show(table)).toBe('1,LEEDS,a 2,n/a,a 3,york,b 4,BATH,a 5,n/a,a 6,ely,b');
  await table.undo(version);
  expect(await stepsOf(table)).toEqual([]);
});

test('a fix to a style writes later values in it', async () => {
  const table = await load('id,day 1,25/12/2024 2,2024-01-31 3,26/11/2024');
  await fixInBulk(table, 1, { kind: 'style', example: '2024-12-31' });
  await table.reload(parse('id,day 4,14/02/2025'), { mode: 'append' });
  expect((await table.rows())[3]).toEqual(['4', '2025-02-14']);
});

test('an accepted pattern is a step if it follows from the value, but one accepted cell is not', async () => {
  const table = await load('id,town 1,Leedss 2,Leeds 3,Leedss 4,Yorkk 5,York');
  const runId = await table.propose([
    [],
    [
      { row: 0, after: 'Leeds' },
      { row: 2, after: 'Leeds' },
      { row: 3, after: 'York', pattern: 'Other' },
    ],
  ]);
  await table.decide('accept', runId, 1, { pattern: 'Other', only: [3] });
  expect(await stepsOf(table)).toEqual([]);
  await table.decide('accept', runId, 1);
  await table.reload(parse('id,town 6,Leedss 7,Diss'), { mode: 'append' });
  expect((await table.rows()).slice(5)).toEqual(parse('6,Leeds 7,Diss'));
});

test('steps are moved and switched off from the next load, unless one would lack its column', async () => {
  const table = await load('id,name 1,ann_lee');
  await fixInBulk(table, 1, { kind: 'replace', find: 'a', replacement: 'b' });
  await fixInBulk(table, 1, { kind: 'replace', find: 'b', replacement: 'c' });
  await table.step(SPLIT);
  await table.step({ kind: 'rename', column: 'last', to: 'family' });
  await expect(change(table, 2, { isOff: true })).rejects.toThrow('There is no column “last”.');
  await expect(change(table, 0, { place: 3 })).rejects.toThrow('There is no column “name”.');
  await change(table, 1, { place: 0 });
  await table.reload(parse('id,name 2,al_orr'), { mode: 'append' });
  await change(table, 1, { isOff: true });
  await table.reload(parse('id,name 3,al_day'), { mode: 'append' });
  expect(await show(table)).toBe('1,cnn,lee 2,bl,orr 3,al,day');
  expect((await exported(table)).steps.map(({ isOff }) => isOff)).toEqual([
    undefined,
    true,
    undefined,
    undefined,
  ]);
});

test('an export has types and rules by their present titles, and leaves out what fits only this table', async () => {
  const table = await load('id,name,day 1,ann_lee,2024-01-31 2,bob_orr,2024-02-28');
  await writeRule(table, { kind: 'required', column: table.columnIds[2] });
  await table.setFormat(2, { type: 'date', style: '2024-12-31' });
  await table.step({ kind: 'duplicate', column: 'name', into: 'copy' }, { rows: [0] });
  await table.step({ kind: 'rename', column: 'copy', to: 'twin' });
  await table.step({ kind: 'rename', column: 'day', to: 'when' });
  expect((await useCases.exportRecipe(ada, table)).leftOut).toHaveLength(2);
  expect(await exported(table)).toMatchObject({
    steps: [{ step: { to: 'when' } }],
    types: expect.arrayContaining([{ column: 'when', type: 'date', style: '2024-12-31' }]),
    rules: [{ kind: 'required', column: 'when' }],
  });
});

test('nothing of a hidden column is in the recipe, a report or a repair that it chose', async () => {
  const table = await load('id,town,secret 1,leeds,hush');
  const view = { facets: [{ kind: 'value' as const, columnId: table.columnIds[2], values: ['hush'] }] };
  await fixInBulk(table, 1, UPPER, { view });
  await table.reload(parse('id,town,secret 3,bath,hush'), { mode: 'append' });
  await table.setColumn(2, { hiddenFrom: ['curator'] });
  await table.reload(parse('id,town,secret 2,york,hush'), { mode: 'append' });
  const curator = await table.join('Cy', 'curator');
  const { person } = curator;
  const reads = [useCases.listLoads, useCases.listRecurring, useCases.getRecipe].map((read) =>
    read(person, table),
  );
  const seen = await Promise.all([...reads, curator.cell(1, 1), curator.cell(2, 1)]);
  expect(JSON.stringify(await useCases.listRecurring(ada, table))).toContain('hush');
  expect(JSON.stringify(seen)).toContain('YORK');
  expect(JSON.stringify(seen)).not.toMatch(/secret|hush/);
  await expect(exported(curator)).rejects.toThrow('sees every column');
  const other = await importRows(ada, parse('id,town,secret 1,ely,hush'));
  await ada.db.membership.create({
    data: { datasetId: other.datasetId, userId: person.actor.id, role: 'curator' },
  });
  const request = { ...(await other.write()), source: { tableId: table.tableId } };
  await expect(useCases.previewRecipe(person, request)).rejects.toThrow('sees every column');
});

describe('applying a recipe', () => {
  test('is previewed, spares a person’s answers, and then runs on loads', async () => {
    const first = await load('id,name 1,ann_lee');
    await fixInBulk(first, 1, { kind: 'replace', find: 'e', replacement: 'o' });
    await fixInBulk(first, 1, UPPER);
    await first.step(SPLIT);
    const table = await load('id,name 1,ben_day 2,cy_or');
    await table.set(1, 1, 'cy_orr');
    const request = { ...(await table.write()), source: { tableId: first.tableId } };
    expect(await useCases.previewRecipe(ada, request)).toMatchObject({
      steps: [
        { changedCount: 1, example: { before: 'ben_day', after: 'bon_day' } },
        { changedCount: 1 },
        { changedCount: 4 },
      ],
      columns: ['id', 'first', 'last'],
    });
    expect(await show(table)).toBe('1,ben_day 2,cy_orr');
    expect(await useCases.applyRecipe(ada, request)).toEqual(await useCases.applyRecipe(ada, request));
    expect(await show(table)).toBe('1,BON,DAY 2,cy,orr');
    await table.reload(parse('id,name 1,ben_day 2,cy_or 3,eve_ash'));
    expect(await show(table)).toBe('1,BON,DAY 2,cy,orr 3,OVO,ASH');
  });

  test('is previewed on the first rows of a large table, while somebody else holds its lock', async () => {
    const rows = Array.from({ length: 2100 }, (_, row) => [row < 2000 ? 'x' : 'y', 'a_b']);
    const table = await importRows(ada, [['id', 'name'], ...rows]);
    const where = [{ kind: 'value', column: 'id', values: ['x'] }];
    const preview = async (...steps) => {
      const text = writeRecipe({ steps: steps.map((step) => ({ title: '', step })) });
      const request = { ...(await table.write()), source: { text } };
      return withTableLock(ada, table.tableId, () => useCases.previewRecipe(ada, request));
    };
    const fix = { kind: 'fix', columns: ['last'], fix: UPPER };
    expect(await preview(SPLIT, fix)).toMatchObject({
      steps: [{ changedCount: 4000 }, { changedCount: 2000 }],
      sampleCount: 2000,
    });
    expect(await preview({ kind: 'removeRows', where }, SPLIT, fix)).toMatchObject({ rowCount: 0 });
    await table.setColumn(1, { isProtected: true });
    expect((await preview(SPLIT, fix)).steps[1].changedCount).toBe(0);
    await expect(preview(SPLIT, { kind: 'removeColumns', columns: ['last'] })).rejects.toThrow(
      'Step 2 cannot run, so none has. A validator must see',
    );
  });

  test('does not take a hidden column’s values to another table', async () => {
    const table = await load('id,pay 1,10');
    const [keyIds, valueIds] = table.columnIds.map((id) => [id]);
    await table.step({
      kind: 'lookUp',
      keys: ['id'],
      into: ['copy'],
      tableId: table.tableId,
      keyIds,
      valueIds,
    });
    await table.setColumn(1, { hiddenFrom: ['curator'] });
    const request = { ...(await (await load('id 1')).write()), source: { tableId: table.tableId } };
    await expect(useCases.applyRecipe(ada, request)).rejects.toThrow('hidden from some people');
  });

  test('is all or nothing, and names a missing column', async () => {
    const table = await load('id,town 1,leeds');
    const steps = [{ kind: 'fix', columns: ['town'], fix: UPPER }, SPLIT].map((step) => ({
      title: '',
      step,
    }));
    const apply = async (text: string) =>
      useCases.applyRecipe(ada, { ...(await table.write()), source: { text } });
    await expect(apply(writeRecipe({ steps }))).rejects.toThrow(
      'Step 2 cannot run, so none has. There is no column “name”.',
    );
    await expect(apply('{')).rejects.toMatchObject({ code: 'invalid' });
    await table.set(0, 0, '9');
    expect([await show(table), await stepsOf(table)]).toEqual(['9,leeds', []]);
  });
});
