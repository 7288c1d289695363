import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readLabels } from '../cleaning/labelling/read-labels';
import { atVersion, readHead } from '../platform/table/head';
import {
  ANYONE,
  cellsOf,
  importForTeam,
  named,
  openTable,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
} from '../testing';
import * as useCases from '../use-cases';

const { ada } = await setUpFile();

const TOWNS = [
  ['Id', 'Town'],
  ['1', 'Hul'],
  ['2', 'Ly'],
  ['3', 'Bth'],
  ['4', 'Rie'],
];
const towns = async (table) => (await table.rows()).map(([, town]) => town).join();
const corrected = (value) => [{ kind: 'right' as const }, { kind: 'corrected' as const, value }];
const FORBIDDEN = { code: 'forbidden' };

describe('redo', () => {
  test('walks back up the undos, until there is new work', async () => {
    const table = await importForTeam(ada, TOWNS);
    await table.set(0, 1, 'Hull');
    await table.set(1, 1, 'Ely');
    const seen = [];
    for (const step of ['undo', 'undo', 'redo', 'redo', 'undo']) {
      seen.push(`${(await table[step]()).summary}: ${await towns(table)}`);
    }
    expect(seen).toEqual([
      'Undid: Edited Town in row 2: Hull,Ly,Bth,Rie',
      'Undid: Edited Town in row 1: Hul,Ly,Bth,Rie',
      'Redid: Edited Town in row 1: Hull,Ly,Bth,Rie',
      'Redid: Edited Town in row 2: Hull,Ely,Bth,Rie',
      'Undid: Edited Town in row 2: Hull,Ly,Bth,Rie',
    ]);
    await table.set(2, 1, 'Bath');
    await expect(table.redo()).rejects.toThrow('nothing to redo');
  });

  test('keeps later work, and its preview says so', async () => {
    const table = await importForTeam(ada, TOWNS);
    const { version } = await table.set(0, 1, 'Hull');
    const undo = await table.undo(version);
    await table.set(0, 1, 'Hove');
    expect(await useCases.previewUndoChangeset(ada, { ...table, version: undo.version })).toMatchObject({
      changedCount: 0,
      kept: [{ row: 0, value: 'Hove' }],
    });
    await table.redo(version);
    expect(await towns(table)).toBe('Hove,Ly,Bth,Rie');
    await table.undo();
    expect(await towns(table)).toBe('Hull,Ly,Bth,Rie');
  });

  test('is not for someone whose change an admin undid, or who has lost the role for it', async () => {
    const table = await importForTeam(ada, TOWNS);
    const kim = await table.join('Kim', 'curator', 'dataUser');
    const [first, second] = [await kim.set(0, 1, 'Hull'), await kim.set(1, 1, 'Ely')];
    await table.undo(first.version);
    await kim.undo(second.version);
    const redoable = async () =>
      (await useCases.listChangesets(kim.person, table)).changesets.flatMap(({ canRedo, version }) =>
        canRedo ? version : [],
      );
    expect(await redoable()).toEqual([second.version]);
    await expect(kim.redo(first.version)).rejects.toMatchObject(FORBIDDEN);
    await ada.db.membership.deleteMany({ where: { userId: kim.person.actor.id, role: 'curator' } });
    expect(await redoable()).toEqual([]);
    await expect(kim.redo()).rejects.toMatchObject(FORBIDDEN);
  });

  test('brings back a verdict’s scores', async () => {
    const table = await importForTeam(ada, TOWNS);
    await (await table.join('Kim', 'curator')).set(0, 1, 'Hull');
    const val = await table.join('Val', 'validator');
    await val.judge(0, 1, 'accept');
    const scores = await scoresOf(table);
    expect(scores).toContain('Kim: repair Town 1/1');
    await val.undo();
    expect(await scoresOf(table)).toEqual([]);
    await val.redo();
    expect(await scoresOf(table)).toEqual(scores);
  });

  test('the database refuses a second undo that stands', async () => {
    const table = await importForTeam(ada, TOWNS);
    await table.set(0, 1, 'Hull');
    const { version } = await table.undo();
    const undo = await ada.db.changeset.findFirstOrThrow({ where: { tableId: table.tableId, version } });
    const again = ada.db.changeset.create({
      data: { ...undo, version: version + 1, idempotencyKey: randomUUID() },
    });
    await expect(again).rejects.toThrow('cannot be undone');
  });
});

describe('a label that somebody else replaced', () => {
  async function relabelled(prepare = async (_table) => {}) {
    const table = await importForTeam(ada, TOWNS);
    const [al, bo] = [await table.join('Al', 'curator', 'validator'), await table.join('Bo', 'curator')];
    await prepare(table);
    await al.label(0, corrected('Hull'));
    return { table, al, bo };
  }

  test('comes back as its author’s, who cannot validate it', async () => {
    const { table, al, bo } = await relabelled();
    await bo.label(0, corrected('Hove'));
    for (const step of ['undo', 'redo', 'undo']) await bo[step]();
    expect(await towns(table)).toBe('Hull,Ly,Bth,Rie');
    const { changesets } = await useCases.listChangesets(ada, { ...table, kind: 'label' });
    expect(changesets.filter(({ undoneBy }) => !undoneBy)).toMatchObject([{ author: 'Al' }]);
    await expect(al.judge(0, 1, 'accept')).rejects.toThrow('your own work');
    await bo.redo();
    await expect(bo.redo()).rejects.toThrow('nothing to redo');
  });

  test('stays its author’s in the columns that the other cannot see', async () => {
    const { al, bo } = await relabelled((table) => table.setColumn(1, { hiddenFrom: ['curator'] }));
    await bo.label(0, [{ kind: 'right' }]);
    await expect(al.judge(0, 1, 'accept')).rejects.toThrow('your own work');
    expect((await al.cell(0, 1)).history[0]).toMatchObject({ kind: 'applied', author: 'Al' });
  });

  test('can be withdrawn only by its author or an admin, even by way of replacing it', async () => {
    const { table, bo } = await relabelled();
    await expect(bo.withdraw(0)).rejects.toMatchObject(FORBIDDEN);
    await bo.label(0, corrected('Hove'));
    await bo.label(0, corrected('Holt'));
    await bo.withdraw(0);
    expect(await towns(table)).toBe('Hull,Ly,Bth,Rie');
    await table.withdraw(0);
    expect(await towns(table)).toBe('Hul,Ly,Bth,Rie');
  });
});

describe('the columns that a load added', () => {
  const WIDER = [
    ['Id', 'Town', 'Pay'],
    ['1', 'Hul', '10'],
    ['2', 'Ly', '2O'],
  ];
  async function widened() {
    const narrow = await importForTeam(ada, TOWNS);
    const { version } = await narrow.reload(WIDER, { mapping: [...narrow.columnIds, 'new'] });
    return { table: await openTable(narrow.person, narrow.tableId), narrow, version };
  }

  test('go with its undo, and come back with its redo and the work on them', async () => {
    const { table, version } = await widened();
    await table.set(1, 2, '20');
    const rows = await table.rows();
    expect(await useCases.previewUndoChangeset(ada, { ...table, version })).toMatchObject({
      removedColumns: ['Pay'],
      addedCount: 2,
    });
    const undo = await table.undo(version);
    expect(await table.rows()).toEqual(TOWNS.slice(1));
    expect(atVersion(await readHead(ada.db, table.tableId), version).columns).toHaveLength(3);
    expect(await useCases.previewUndoChangeset(ada, { ...table, version: undo.version })).toMatchObject({
      addedColumns: ['Pay'],
    });
    await table.redo(version);
    expect(await table.rows()).toEqual(rows);
  });

  test('stay while another file has them, or if they are hidden', async () => {
    const { table, version } = await widened();
    const next = await table.reload(WIDER);
    await table.undo(version);
    expect((await table.rows())[0]).toEqual(['1', 'Hul', '10']);
    await table.setColumn(2, { hiddenFrom: ['dataUser'] });
    await table.undo(next.version);
    expect((await table.rows())[0]).toEqual(['1', 'Hul', '']);
  });

  test.each([
    [
      'a rule',
      ({ tableId, columnIds }) =>
        useCases.saveRule(ada, {
          tableId,
          ruleId: randomUUID(),
          definition: { kind: 'pattern', column: columnIds[2], pattern: '\\d+' },
        }),
    ],
    [
      'a job',
      (table) =>
        startTestJob(table, {
          cells: [cellsOf(table, [1], [{ column: table.columnIds[2], operator: 'isNot', value: '' }])],
          repairers: ANYONE,
        }),
    ],
    [
      'knowledge',
      (table) =>
        useCases.declareKnowledge(ada, { holder: { userId: ada.actor.id }, selection: cellsOf(table, [2]) }),
    ],
  ])('stay, empty, if %s names them', async (_, name) => {
    const { table, version } = await widened();
    await name(table);
    await table.undo(version);
    expect((await table.rows())[0]).toEqual(['1', 'Hul', '']);
  });

  test('take their tasks with them, and break no page', async () => {
    const { table, narrow, version } = await widened();
    const { tableId, datasetId } = table;
    const kim = await table.join('Kim', 'curator', 'validator');
    await useCases.addComment(kim.person, {
      ...table,
      on: { columnId: table.columnIds[2], row: 1 },
      text: 'Odd',
    });
    await table.label(0, [...corrected('Hull'), { kind: 'corrected', value: '11' }]);
    await kim.judge(0, 2, 'accept');
    await kim.report(1, 2);
    expect(await routed(table)).toContain('Kim: repair 2/1');

    await table.undo(version);
    const jobId = await startTestJob(narrow, { detectors: named('raha') });
    expect((await routed(table, {})).filter((task) => task.includes(' 2/'))).toEqual([]);
    expect((await readLabels(ada, await readHead(ada.db, tableId)))[0].cells).toHaveLength(2);
    const pages =
      'getTable listRules getTeam listJobs getJob listJobTasks getInbox listReports listChangesets listLoads listLabels getReliability getCulprits getWorkload getValidators listExpertise listDatasets'.split(
        ' ',
      );
    const broken = [];
    for (const page of pages) {
      const person = ['getInbox', 'listReports'].includes(page) ? kim.person : ada;
      await { ...useCases }
        [page](person, { tableId, datasetId, jobId, show: 'open', number: 1, limit: 10 })
        .catch((error) => broken.push(`${page}: ${error.message}`));
    }
    expect(broken).toEqual([]);
  });
});

test('an answer that is undone counts neither as done nor against the budget, until it is redone', async () => {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator');
  const jobId = await startTestJob(table, { cells: [cellsOf(table, [1])], repairers: ANYONE });
  const progress = async () => {
    await settle(table);
    const { taskCount, doneCount, minutes } = (await useCases.getJob(ada, { jobId })).tasks;
    return { taskCount, doneCount, minutes };
  };
  const atFirst = await progress();
  expect(atFirst).toMatchObject({ taskCount: 4, doneCount: 0 });
  await kim.set(0, 1, 'Hull');
  expect(await progress()).toEqual({ ...atFirst, doneCount: 1 });
  await kim.undo();
  expect(await progress()).toEqual(atFirst);
  await kim.redo();
  expect(await progress()).toEqual({ ...atFirst, doneCount: 1 });
});

describe('undoing someone’s repairs', () => {
  async function undoKim(table) {
    const { id: factorId } = await ada.db.factor.findFirstOrThrow({
      where: { tableId: table.tableId, name: 'Kim' },
    });
    await useCases.undoSource(ada, { factorId, idempotencyKey: randomUUID() });
  }

  test('leaves the report open, and whoever then repairs the cell is validated', async () => {
    const table = await importForTeam(ada, TOWNS);
    const [dee, kim] = [await table.join('Dee', 'dataUser'), await table.join('Kim', 'curator')];
    await table.join('Val', 'validator');
    await dee.report(0, 1);
    await settle(table);
    await kim.set(0, 1, 'Hill');
    await undoKim(table);
    expect(await useCases.listReports(dee.person, {})).toMatchObject([{ outcome: 'open' }]);
    expect(await routed(table)).toEqual(['Kim: repair 1/0']);
    await table.set(0, 1, 'Hull');
    expect(await routed(table)).toEqual(['Val: validate 1/0']);
  });

  test('reaches all their writes in a cell, under later work or their own confirmation', async () => {
    const table = await importForTeam(ada, TOWNS);
    const kim = await table.join('Kim', 'curator');
    for (const value of ['Hill', 'Hill', 'Hall']) await kim.set(0, 1, value);
    await kim.set(1, 1, 'Lye');
    const later = await table.set(1, 1, 'Ely');
    await undoKim(table);
    expect(await towns(table)).toBe('Hul,Ely,Bth,Rie');
    await table.undo(later.version);
    expect(await towns(table)).toBe('Hul,Ly,Bth,Rie');
  });
});
