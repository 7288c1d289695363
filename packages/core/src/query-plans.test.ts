import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { exportAuditPack, exportTable, useCases } from './index';
import {
  ANSWERS,
  addPerson,
  cellsOf,
  createTestServices,
  importForTeam,
  named,
  settle,
  startTestJob,
  tasksOf,
} from './testing';
import { watchQueries } from './testing/query-work';
import { figureSchema } from './trust/dashboards/cells/figure';

// Postgres guesses that a version it has no statistics on holds a row or two, and may then compare each of its cells
// with each other. Such a query does ROWS² work or more, where one that looks its cells up does a few times ROWS.
const ROWS = 1200;
const MOST_WORK_PER_ROW = 400;

async function trim(table) {
  const request = {
    ...(await table.write()),
    columnId: table.columnIds[1],
    fix: { kind: 'spaces', where: 'ends' },
  };
  const { digest } = await useCases.previewFix(table.person, { ...request, limit: 1 });
  return (await useCases.applyFix(table.person, { ...request, digest })).version;
}

async function install(settings?: string[]) {
  const installation = await createTestServices();
  onTestFinished(installation.close);
  const { services, workByQuery } = await watchQueries(installation, settings);
  const expectLinearWork = (rowCount: number) => {
    expect(Math.max(...workByQuery.values())).toBeGreaterThan(rowCount);
    expect([...workByQuery].filter(([, work]) => work > MOST_WORK_PER_ROW * rowCount)).toEqual([]);
  };
  return { ada: await addPerson(services, 'Ada', true), expectLinearWork };
}

/** Writes that each change a whole column, and all that reads them afterwards. */
async function changeWholeColumns(ada, rowCount: number) {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  const fileOf = (mark: string) => [
    ['id', 'a', 'b', 'c'],
    ...rows.map((row) => [`${row}`, ` a${row}${mark}`, 'b', 'c']),
  ];
  const table = await importForTeam(ada, fileOf(''));
  const { tableId, datasetId, columnIds } = table;
  const everyRow = (after: string) => rows.map((row) => ({ row, after }));
  const first = await trim(table);
  await table.undo(first);
  const second = await trim(table);
  await useCases.offerFixes(ada, { tableId, columnId: columnIds[1] });
  const review = await table.decide('accept', await table.propose([[], [], everyRow('B')]), 2);

  const validator = await table.join('Val', 'validator');
  const program = named('joint');
  const definition = {
    cells: [cellsOf(table, [3])],
    detectors: program,
    repairers: program,
    validators: named(validator),
  };
  const jobId = await startTestJob(table, definition);
  await settle(table, { joint: [[], [], [], everyRow('C')] });
  const tasks = await tasksOf(validator);
  expect(tasks.flatMap((task) => task.rows)).toHaveLength(rowCount);
  for (const { id: taskId, rows: inspected } of tasks) {
    await useCases.judgePattern(validator.person, {
      ...(await table.write()),
      taskId,
      inspected,
      ...ANSWERS.accept,
    });
  }
  const judged = await table.version();
  await settle(table, {});

  await table.reload(fileOf('!'));
  for (const version of [second, judged]) {
    await useCases.listChangesetCells(ada, { tableId, version });
    await useCases.previewUndoChangeset(ada, { tableId, version });
  }
  await table.propose([]);
  await useCases.getJob(ada, { jobId });
  await useCases.getProvenance(ada, { tableId, columnId: columnIds[3], row: 0 });
  for (const name of ['getTable', 'listChangesets', 'getProgress', 'getDuplicates'])
    await useCases[name](ada, { tableId });
  for (const name of [
    'rebuildScores',
    'listExpertise',
    'getReliability',
    'getCulprits',
    'getValidators',
    'getWorkload',
    'getAudits',
    'compareMethods',
  ]) {
    await useCases[name](ada, { datasetId });
  }
  for (const show of figureSchema.shape.show.options)
    await useCases.listFigureCells(ada, { datasetId, show });
  for (const content of ['changes', 'unresolved']) await exportTable(ada, { tableId, content });
  const { releaseId } = await useCases.freezeRelease(ada, { tableId, name: 'First' });
  await text((await exportAuditPack(ada, { tableId, releaseId })).file);
  await table.undo(judged);
  const step = await table.step({ kind: 'formula', column: 'b', formula: '[b] & "!"' });
  await table.undo(review.version);
  await table.undo(step.version);
  await settle(table, {});
}

test.each(['no', 'outdated'])(
  'with %s statistics, no query compares each cell with each other',
  async (statistics) => {
    // Nested loops are what a wrong guess leads to, so no query is let off by a lucky one. Only here are
    // some tables so small that reading them whole for each cell is the right plan.
    const { ada, expectLinearWork } = await install([
      'enable_hashjoin = off',
      'enable_mergejoin = off',
      'enable_seqscan = off',
    ]);
    if (statistics === 'outdated') {
      await changeWholeColumns(ada, 30);
      await ada.db.$executeRaw`ANALYZE`;
    }
    await changeWholeColumns(ada, ROWS);
    expectLinearWork(ROWS);
  },
);

test('nor on a new installation’s first large table, which gets other plans than a small one', async () => {
  const { ada, expectLinearWork } = await install();
  const rows = Array.from({ length: 70_000 }, (_, row) => ['', ` ${row}`]);
  const table = await importForTeam(ada, [['a', 'b'], ...rows]);
  await table.undo(await trim(table));
  await trim(table);
  await exportTable(ada, { tableId: table.tableId, content: 'changes' });
  expectLinearWork(rows.length);
});
