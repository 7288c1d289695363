import { expect, test } from 'vitest';
import { ANYONE, cellsOf, importForTeam, settle, setUpFile, startTestJob } from './testing';
import { readPages } from './testing/read-pages';
import { figureSchema } from './trust/dashboards/cells/figure';
import * as useCases from './use-cases';

const { ada } = await setUpFile();

const ROWS = [0, 1, 2, 3, 4];
const file = () => [['Town', 'Code'], ...ROWS.map((row) => [`t${row}`, `c${row}`])];
const EVERY_CELL = ROWS.flatMap((row) => [`${row}/Town`, `${row}/Code`]);

test('no task is skipped when those on earlier pages are done meanwhile', async () => {
  const table = await importForTeam(ada, file());
  const sam = await table.join('Sam', 'curator');
  const jobId = await startTestJob(table, { cells: [cellsOf(table, [0])], repairers: ANYONE });
  await settle(table);
  await useCases.claimTask(sam.person, { kind: 'repair' });
  const pages = await readPages(
    (page) => useCases.listJobTasks(ada, { jobId, number: 1, show: 'open', ...page }),
    2,
    ({ tasks }) => sam.set(tasks[0].row, 0, 'x'),
  );
  expect(pages.map(({ tasks }) => tasks.map(({ row }) => row))).toEqual([[0, 1], [2, 3], [4]]);
});

test('no finding of a load is skipped when those on earlier pages are settled meanwhile', async () => {
  const table = await importForTeam(ada, file());
  await table.propose([0, 1].map(() => ROWS.map((row) => ({ row, after: 'x' }))));
  const pages = await readPages(
    (page) => useCases.listLoadedFindings(ada, { ...table, ...page }),
    3,
    ({ cells: [{ row, columnId }] }) => table.set(row, table.columnIds.indexOf(columnId), 'x'),
  );
  expect(pages.flatMap(({ cells }) => cells.map(({ row, title }) => `${row}/${title}`))).toEqual(EVERY_CELL);
});

test('the pages of every figure add up to the whole list', async () => {
  const table = await importForTeam(ada, file());
  const [val, kim] = [await table.join('Val', 'validator'), await table.join('Kim', 'validator')];
  await table.decide('accept', await table.propose([ROWS.map((row) => ({ row, after: 'x' }))]), 0);
  for (const row of [0, 1, 2]) {
    await val.report(row, 1);
    await table.set(row, 1, 'y');
    for (const judge of [val, kim]) await judge.judge(row, 0, 'accept');
  }
  await useCases.updatePerson(ada, { userId: kim.person.actor.id, capacity: 1 });
  await useCases.updatePerson(ada, { userId: val.person.actor.id, capacity: 3 });
  const jobRunId = await startTestJob(table, {
    validators: ANYONE,
    sampling: { strategy: 'audit', verdicts: 10 },
  }).then(async (jobId) => (await ada.db.jobRun.findFirstOrThrow({ where: { jobId } })).id);
  await settle(table);
  for (const { row, columnId } of await ada.db.task.findMany({ where: { assigneeId: val.person.actor.id } }))
    await val.judge(row, table.columnIds.indexOf(columnId), 'accept');
  await settle(table);
  for (const show of figureSchema.shape.show.options) {
    const figure = { datasetId: table.datasetId, show, jobRunId: show === 'audit' ? jobRunId : undefined };
    const read = (page) => useCases.listFigureCells(ada, { ...figure, ...page });
    const { cells, total } = await read({});
    expect(total, show).toBeGreaterThan(2);
    expect(cells, show).toHaveLength(total);
    expect(
      (await readPages(read, 2)).flatMap((page) => page.cells),
      show,
    ).toEqual(cells);
  }
});

test('so do those of a step’s cells', async () => {
  const table = await importForTeam(ada, file());
  const { version } = await table.step({ kind: 'formula', column: 'Code', formula: 'UPPER([Code])' });
  const pages = await readPages(
    (page) => useCases.listChangesetCells(ada, { ...table, version, ...page }),
    2,
  );
  expect(pages.map(({ cells }) => cells.map(({ row }) => row))).toEqual([[0, 1], [2, 3], [4]]);
});
