import { describe, expect, test } from 'vitest';
import { readHeads } from '../../platform/table/head';
import { importForTeam, setUpFile } from '../../testing';
import { fixInBulk } from '../../testing/test-recipes';
import { CONVERT_BORN, gridOf, PEOPLE, reopened, SPLIT_NAME } from '../../testing/test-steps';
import type { TestTable } from '../../testing/test-table';
import * as useCases from '../../use-cases';
import { readRoster } from '../routing/roster';

const { ada } = await setUpFile();

const people = () => importForTeam(ada, PEOPLE);
const lineOf = async (table: TestTable, row: number) => (await gridOf(table))[row + 1];
const setNow = async (table: TestTable, ...cell: [number, number, string]) =>
  (await reopened(table)).set(...cell);
const BOB = ['4', 'Bbo Day', 'x;y', '01/03/1970'];

describe('what is decided while a step is away', () => {
  test('goes through it on its redo, and stays through loads and further undos', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    await table.set(1, 1, 'Marie Jones');
    const { version } = await table.step(SPLIT_NAME);
    await setNow(table, 0, 1, 'John');
    await table.undo(version);
    await cal.set(0, 1, 'Jonh Smyth');
    await cal.set(1, 1, 'Mary Jones');
    await table.redo(version);
    const wanted = ['1|John|Smyth|a;b|31/01/1990', '2|Mary|Jones|c|15/02/1985'];
    expect((await gridOf(table)).slice(1, 3)).toEqual(wanted);
    expect((await (await reopened(table)).cell(0, 2)).history[0]).toMatchObject({ author: 'Cal' });
    await setNow(table, 0, 2, 'Smythe');
    await table.reload(PEOPLE);
    await table.undo(version);
    expect(await lineOf(table, 0)).toBe('1|Jonh Smyth|a;b|31/01/1990');
    await table.redo(version);
    expect((await gridOf(table)).slice(1, 3)).toEqual([wanted[0].replace('Smyth', 'Smythe'), wanted[1]]);
  });

  test('is converted, and replaces an earlier answer in the same cell', async () => {
    const table = await people();
    const { version } = await table.step(CONVERT_BORN);
    await table.set(1, 3, '1999-01-01');
    await table.undo(version);
    for (const [row, value] of ['30/01/1990', '15/02/1985', '25/12/2000'].entries())
      await table.set(row, 3, value);
    await table.redo(version);
    expect((await table.rows()).map((row) => row[3])).toEqual(['1990-01-30', '1985-02-15', '2000-12-25']);
  });

  test('chooses its rows', async () => {
    const table = await people();
    const split = await table.step({ kind: 'splitRows', column: 'Tags', separator: ';' });
    await table.undo(split.version);
    await table.set(0, 2, 'a;c;d');
    await table.redo(split.version);
    const view = { facets: [{ kind: 'value' as const, columnId: table.columnIds[0], values: ['2', '3'] }] };
    const removal = await table.step({ kind: 'removeRows' }, { view });
    await table.undo(removal.version);
    await table.set(1, 0, '20');
    await table.redo(removal.version);
    expect((await table.rows()).map((row) => row[0] + row[2])).toEqual(['1a', '1c', '1d', '20c']);
  });

  test('goes through it when it is switched on again', async () => {
    const table = await people();
    await table.step(SPLIT_NAME);
    const [{ id: stepId }] = (await useCases.getRecipe(ada, table)).steps;
    for (const isOff of [true, false]) {
      await useCases.changeRecipeStep(ada, { ...(await table.write()), stepId, isOff });
      await table.reload(PEOPLE);
      if (isOff) await table.set(0, 1, 'John Smith');
    }
    expect(await lineOf(table, 0)).toBe('1|John|Smith|a;b|31/01/1990');
  });

  test('can be the undo or redo of an edit, and a redo that would lose or revive one is refused', async () => {
    const table = await people();
    const [first, second] = [await table.set(0, 1, 'John Smith'), await table.set(1, 1, 'Marie Jones')];
    await table.undo(second.version);
    const { version } = await table.step(SPLIT_NAME);
    await expect(table.redo(second.version)).rejects.toThrow('was made before the step “Split');
    await table.undo(version);
    await table.redo(second.version);
    await table.undo(first.version);
    await expect(table.redo(version)).rejects.toThrow(`version ${first.version}, which has been undone`);
    await table.redo(first.version);
    await table.redo(version);
    expect((await table.rows()).map((row) => row[1])).toEqual(['John', 'Marie', 'Ann']);
  });
});

test('answers outlive a load, the undo of their step, another load and the redo', async () => {
  const table = await people();
  await table.set(0, 1, 'John Smith');
  const { version } = await table.step(SPLIT_NAME);
  await table.reload([...PEOPLE, BOB]);
  await setNow(table, 3, 1, 'Bob');
  await table.undo(version);
  await table.reload([...PEOPLE, BOB, ['5', 'Eev Ash', '', '']]);
  await table.set(4, 1, 'Eve Ash');
  expect(await lineOf(table, 0)).toBe('1|John Smith|a;b|31/01/1990');
  await table.redo(version);
  expect((await table.rows()).map((row) => row[1])).toEqual(['John', 'Mary', 'Ann', 'Bob', 'Eve']);
});

test('an append after lists were split into rows keeps the answers in those rows, and splits its own', async () => {
  const table = await people();
  const { version } = await table.step({ kind: 'splitRows', column: 'Tags', separator: ';' });
  await table.set(3, 2, 'B');
  await fixInBulk(table, 2, { kind: 'identical', from: 'c', to: 'C' });
  await table.reload([PEOPLE[0], BOB.with(2, 'c;y')], { mode: 'append' });
  const tags = async () => (await table.rows()).map((row) => row[0] + row[2]).join(' ');
  expect(await tags()).toBe('1a 1B 2C 3 4C 4y');
  await table.undo(version);
  expect(await tags()).toBe('1a;b 2C 3 4c;y');
  await table.redo(version);
  expect(await tags()).toBe('1a 1B 2C 3 4C 4y');
});

test.each([{ place: 1 }, { isOff: true }])(
  'a correction reaches a step that now runs on the values from before another: %o',
  async (change) => {
    const table = await people();
    await table.set(0, 1, 'John Smith');
    await table.step({ kind: 'formula', column: 'Name', formula: 'UPPER([Name])' });
    await table.step({ kind: 'duplicate', column: 'Name', into: 'Copy' });
    const [{ id: stepId }] = (await useCases.getRecipe(ada, table)).steps;
    await useCases.changeRecipeStep(ada, { ...(await table.write()), stepId, ...change });
    await table.reload(PEOPLE);
    expect((await table.rows())[0].slice(1, 3)).toEqual([
      change.isOff ? 'John Smith' : 'JOHN SMITH',
      'John Smith',
    ]);
  },
);

test('a repair and its verdict count once, and follow it into copies and parts', async () => {
  const table = await people();
  const { datasetId, tableId } = table;
  const [cal, val] = [await table.join('Cal', 'curator'), await table.join('Val', 'validator')];
  await cal.set(0, 1, 'John Smyth');
  await val.judge(0, 1, 'accept');
  await (await table.join('Dee', 'dataUser')).report(1, 1);
  const figures = async () => [
    (await useCases.getReliability(ada, { datasetId })).sources,
    ...(await Promise.all(
      (['repairs', 'flags'] as const).map(
        async (show) => (await useCases.listFigureCells(ada, { datasetId, show })).cells.length,
      ),
    )),
  ];
  const before = await figures();
  expect(before.slice(1)).toEqual([1, 1]);
  await table.step({ kind: 'duplicate', column: 'Name', into: 'Copy' });
  await table.step(SPLIT_NAME);
  expect(await figures()).toEqual(before);
  expect(await useCases.listExpertise(ada, { datasetId })).toMatchObject(
    ['detect', 'repair'].map((kind) => ({
      kind,
      columnTitle: 'Name (now First, Last and Copy)',
      correct: 1,
      judged: 1,
    })),
  );
  const [, columnId] = (await reopened(table)).columnIds;
  const [member] = await readRoster(ada, datasetId, await readHeads(ada, datasetId), cal.person.actor.id);
  expect(member.records.repair.get(columnId)).toMatchObject({ correct: 1, judged: 1, own: { judged: 0 } });
  expect(await useCases.getProvenance(ada, { tableId, columnId, row: 0 })).toMatchObject({
    after: 'John',
    validators: [{ name: 'Val', isRight: true }],
  });

  await (await reopened(table)).setColumn(2, { hiddenFrom: ['validator'] });
  expect((await useCases.getProvenance(val.person, { tableId, columnId, row: 0 }))?.validators).toEqual([]);
});

describe('a hidden column', () => {
  const hidden = { hiddenFrom: ['curator' as const] };

  test('that a step has removed can be shown again, once its parts are', async () => {
    const table = await people();
    const { datasetId, tableId } = table;
    const cal = await table.join('Cal', 'curator');
    await table.setColumn(1, hidden);
    await table.step(SPLIT_NAME);
    const [{ columns }] = (await useCases.getColumnSettings(ada, { datasetId })).tables;
    expect(columns.at(-1)).toMatchObject({ title: 'Name (now First and Last)', ...hidden });
    const show = (place: number) =>
      useCases.setColumn(ada, { tableId, columnId: columns[place].id, isProtected: false, hiddenFrom: [] });
    await expect(show(5)).rejects.toThrow('give away First and Last');
    for (const place of [1, 2, 5]) await show(place);
    expect((await useCases.exportRecipe(cal.person, table)).stepCount).toBe(1);
  });

  test('is not named by the step that stands in the way of an undo', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    const { version } = await cal.step({ kind: 'addRow', cells: [{ column: 'Id', value: '4' }] });
    const facets = [{ kind: 'blank' as const, columnId: table.columnIds[1], exclude: true }];
    await table.step({ kind: 'removeRows' }, { view: { facets } });
    await table.setColumn(1, hidden);
    await expect(cal.undo(version)).rejects.toThrow('So the step of version 3 cannot run');
  });

  test('is not in what a reader is told of steps, their undos and loads', async () => {
    const table = await people();
    const cal = await table.join('Cal', 'curator');
    await cal.set(0, 1, 'John Smith');
    const view = {
      facets: [{ kind: 'value' as const, columnId: table.columnIds[1], values: ['Mary Jones'] }],
    };
    const steps = [
      await table.step({ kind: 'removeRows' }, { view }),
      await table.step({ kind: 'rename', column: 'Name', to: 'Secret' }),
      await table.step({ kind: 'formula', column: 'Id', formula: '[Secret] * 2', into: 'Twice' }),
    ];
    for (const { version } of steps.toReversed()) await table.undo(version);
    for (const { version } of steps) await table.redo(version);
    await table.setColumn(1, hidden);
    await table.reload([...PEOPLE, BOB]);
    const { person } = cal;
    const asked = { tableId: table.tableId, limit: 50 };
    const { listChangesets, listLoads, getRecipe, getTable, listLoadedFindings, listRecurring } = useCases;
    const told = await Promise.all([
      ...[listChangesets, listLoads, getRecipe, getTable, listLoadedFindings, listRecurring].map((read) =>
        read(person, asked),
      ),
      useCases.compareVersions(person, { ...asked, from: 1, to: await table.version() }),
      cal.cell(0, 0),
    ]);
    expect(JSON.stringify(told)).not.toMatch(/"Name"|“Name|Secret|Twice|Smith|Jones|Bbo/);
  });
});
