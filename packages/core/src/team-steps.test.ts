import { applyStep, unpackPlan } from '@emend/recipe';
import { seededRandom, valueAt } from '@emend/table';
import { afterAll, expect, test } from 'vitest';
import { readLabels } from './cleaning/labelling/read-labels';
import { readImportedColumn } from './ledger/snapshot/imported-column';
import { Refusal } from './platform/refusal';
import { asFiled } from './platform/table/head';
import { readRawTable } from './tables/steps/rebuild';
import { openRecipeStep } from './tables/steps/recipe-steps';
import { idGiver, sheetFor } from './tables/steps/sheets';
import { openTasks, settle, setUpFile } from './testing';
import { reusePlans } from './testing/reuse-plans';
import { checkAgainstRebuild } from './testing/team/checks';
import { linesOf, type Played, STEP_ACTIONS, takeBack } from './testing/team/step-actions';
import { Workshop } from './testing/team/workshop';
import { headOf } from './testing/test-steps';
import * as useCases from './use-cases';

const ACTIONS_PER_HISTORY = 30;
const FIRST_SEED = Number(process.env.EMEND_MODEL_SEED ?? 1);
const ACTION_COUNT = Number(process.env.EMEND_MODEL_ACTIONS ?? 90);
const SEEDS = Array.from({ length: Math.ceil(ACTION_COUNT / ACTIONS_PER_HISTORY) }, (_, n) => FIRST_SEED + n);

const OFTEN = ['reshape', 'reshape', 'reshape', 'reshape', 'edit', 'edit', 'edit', 'label', 'undoStep'];
const KINDS = [...Object.keys(STEP_ACTIONS), ...OFTEN];
/** These change nothing. */
const FAIR_REFUSALS =
  /is needed by|have gone into|was made on\. Undo|was made before|has been undone\. Redo|column that it needs|no longer has|has no rows|at least one row|keep the columns|labelled again since/;
const FLAGS = { raha: Array.from({ length: 40 }, () => [{ row: 0 }, { row: 2 }]) };

const { ada, services } = await setUpFile();
afterAll(await reusePlans([services.settings.databaseUrl]));

/** The stored bases are what the stored script and plans make of the file, as an audit pack replays them. */
async function checkBases({ admin, grid }: Workshop): Promise<void> {
  const table = await headOf(admin);
  const raw = await readRawTable(ada, asFiled(table));
  const filed = new Map(
    await Promise.all(raw.columns.map(async ({ id }) => [id, await raw.read(id)] as const)),
  );
  let sheet = sheetFor({ step: { kind: 'removeRows' }, columns: [] }, raw.columns, raw.rows, (id) =>
    filed.get(id),
  );
  for (const { stepId, ranAt: version } of table.layout?.script ?? []) {
    const ran = await ada.db.stepPlan.findFirstOrThrow({
      where: { stepId, version },
      include: { step: true },
    });
    const [bound, { columns, rowCount }] = [openRecipeStep(ran.step), sheet];
    const rows = new Uint32Array(rowCount).map((_, row) => row);
    const named = sheetFor(bound, columns, rows, (id) => columns.find((own) => own.id === id)?.cells);
    ({ sheet } = await applyStep(bound.step, unpackPlan(ran.plan), named, { newColumnId: idGiver(bound) }));
  }
  const stored = await Promise.all(grid.columnIds.map((id) => readImportedColumn(ada, table, id)));
  expect(
    grid.rows.map(({ row }) => stored.map((column) => valueAt(column, row))),
    'the bases',
  ).toEqual(
    Array.from({ length: sheet.rowCount }, (_, row) => sheet.columns.map(({ cells }) => valueAt(cells, row))),
  );
}

async function check(shop: Workshop): Promise<void> {
  const { admin } = shop;
  const { person, tableId } = admin;
  const tasks = (await openTasks(admin)).flatMap(({ rows, ...task }) =>
    rows.map((row) => ({ ...task, row })),
  );
  const review = await useCases.listOpenProposals(person, { tableId, limit: 100 });
  await checkAgainstRebuild(shop, { rows: linesOf(shop.grid).slice(1), review, tasks });
  await checkBases(shop);
}

/** All that an action and its undo must leave as it was. */
async function describeAll({ admin, grid }: Workshop) {
  const table = await headOf(admin);
  const labels = (await readLabels(ada, table)).filter(
    ({ row, isIncidental }) => !isIncidental && grid.rows.some((own) => own.row === row),
  );
  return { ...grid, version: 0, labels, settings: table.columns.map(({ settings }) => settings) };
}

/** Every page must open, whatever has become of the columns and rows that its records name. */
async function openPages(shop: Workshop): Promise<void> {
  const { admin } = shop;
  const { person, tableId, datasetId } = admin;
  const { row, column } = shop.someCell();
  await useCases.getProvenance(person, { tableId, row, columnId: admin.columnIds[column] });
  const { getTable, listChangesets, listLabels, listPatterns, getDuplicates, listLoads } = useCases;
  const { getAudits, compareMethods, getWorkload, listExpertise, getCulprits, listJobs } = useCases;
  const pages = [
    ...[getTable, listChangesets, listLabels, listPatterns, getDuplicates, listLoads],
    ...[getAudits, compareMethods, getWorkload, listExpertise, getCulprits, listJobs],
  ];
  for (const open of pages) await open(person, { tableId, datasetId, offset: 0, limit: 20 });
  for (const { id: jobId } of await ada.db.job.findMany({ where: { datasetId } })) {
    await useCases.getJob(person, { jobId });
    await useCases.listJobTasks(person, { jobId, number: 1, show: 'done', limit: 20 });
  }
  for (const show of ['repairs', 'flags', 'done'] as const)
    await useCases.listFigureCells(person, { datasetId, show, limit: 20 });
  for (const name of ['Sam', 'Val']) await useCases.getInbox(shop.person(name).person, {});
  await useCases.listReports(shop.person('Dee').person, {});
}

async function play(shop: Workshop, log: string[]): Promise<void> {
  const grids = [shop.grid];
  async function follow(played: NonNullable<Played>) {
    log.push(`v${played.version ?? '-'} ${played.words}`);
    await settle(shop.admin, FLAGS);
    shop.grid = await shop.readGrid();
    grids.push(shop.grid);
    await check(shop);
  }

  while (log.length < ACTIONS_PER_HISTORY) {
    const kind = shop.pick(KINDS);
    const before = shop.random() < 0.3 && (await describeAll(shop));
    const played = await STEP_ACTIONS[kind](shop).catch((error) => {
      if (error instanceof Refusal && FAIR_REFUSALS.test(error.message)) return null;
      throw error;
    });
    if (!played) continue;
    await follow(played);
    if (!before || !played.version) continue;
    await follow((await takeBack(shop, played.version)) as NonNullable<Played>);
    expect(await describeAll(shop), 'after an undo').toEqual(before);
  }
  await openPages(shop);
  for (const grid of grids) expect(await shop.readGrid(grid.version), 'a past version').toEqual(grid);
}

test.each(SEEDS)('steps among a team’s random work, from seed %i', async (seed) => {
  const log: string[] = [];
  await play(await Workshop.start(ada, seededRandom(seed)), log).catch((error) => {
    const values = [error.expected, error.actual].map((value) => JSON.stringify(value));
    console.error([`Seed ${seed} failed: ${error.message}`, ...values, ...log].join('\n'));
    throw error;
  });
});
