import { useCases } from '@emend/core';
import {
  addReference,
  dependency,
  importForTeam,
  lookup,
  named,
  setUpFile,
  startTestJob,
  writeRule,
} from '@emend/core/testing';
import { cleanerOf, inlineScheduler, methods } from '@emend/engine';
import { listFindings } from '@emend/table';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from './start-worker';
import { workUntilIdle } from './testing/work-until-idle';

const { services, ada } = await setUpFile();
/** Of every job that a stand-in has done. */
const jobOptions = [];
const [DEPOT, TOWN, WEIGHT] = [0, 1, 2];
const ROWS = [
  ['depot', 'town', 'weight'],
  ['D0', 'Ashby', '10'],
  ['D1', 'Brill', '11'],
  ['D0', 'Ashbyx', '12'],
  ['D2', 'Corfe', '13'],
];
const DEPOTS = [
  ['code', 'place'],
  ['D0', 'Ashby'],
  ['D1', 'Brill'],
  ['D2', 'Corfe'],
];

/**
 * Puts a method in the place of a real one, which flags whatever its rules say is broken. The result works until no run is
 * left, and gives what the method was told for each answer about the parcels.
 */
function standIn(name = 'joint', fanOutRows = undefined) {
  let told = [];
  vi.spyOn(methods[name], 'open').mockImplementation((table, options) => {
    const note = (work) => table.header.length === 3 && told.push({ work, header: table.header, ...options });
    const planner = {
      async nextRows() {
        note('choose');
        return [];
      },
      studies: async () => [],
      async plan() {
        note('clean');
        return {
          // No two briefs are alike, so that no job is skipped.
          jobs: table.columns.map((_, column) => ({
            column,
            reads: [column],
            weight: 1,
            brief: Math.random(),
          })),
          gather: () => [],
        };
      },
      async cleanColumn({ column }) {
        jobOptions.push(options);
        const flags = options.rules
          .slice(0, 1)
          .flatMap(({ broken, factor }) =>
            broken[column].map((row) => ({ row, confidence: 1, reason: factor.name, factors: [factor] })),
          );
        return { findings: listFindings({ flags }) };
      },
    };
    return cleanerOf(planner, inlineScheduler);
  });
  // One worker throughout, so that it has cleaners from before each change.
  const worker = startWorker(services, inlineScheduler, { fanOutRows, sweepEveryMs: 100 });
  onTestFinished(worker.stop);
  const count = (...states) => services.db.run.count({ where: { state: { in: states } } });
  const settle = () =>
    vi.waitUntil(async () => (await count('queued', 'running')) === 0, { timeout: 100_000 });
  return async (change) => {
    await settle();
    told = [];
    await change();
    await settle();
    expect(await count('failed')).toBe(0);
    return told;
  };
}

test.each([
  ['joint', undefined, 'joint'],
  ['raha-baran', 1, 'raha'],
])('a column’s settings reach %s in every kind of run', async (method, fanOutRows, program) => {
  const after = standIn(method, fanOutRows);
  const table = await importForTeam(ada, ROWS);
  await after(() => useCases.startRun(ada, { ...table, method }));
  const columns = [{}, { mode: 'never-fill' }, {}];
  const told = await after(() => table.setFormat(TOWN, { mode: 'never-fill' }));
  expect(told.map(({ work }) => work).sort()).toEqual(['choose', 'clean']);
  const inJob = await after(() => startTestJob(table, { detectors: named(program) }));
  expect(inJob).toHaveLength(1);
  for (const options of [...told, ...inJob, ...jobOptions.slice(-6)])
    expect(options.columns).toEqual(columns);
});

test('rules are evidence while they are in force, checked on the imported rows that are present', async () => {
  const after = standIn();
  const table = await importForTeam(ada, ROWS);
  await table.reload(ROWS.toSpliced(2, 1), { keyColumnIds: [table.columnIds[WEIGHT]] });
  await table.set(2, TOWN, 'Ashby');
  let ruleId: string;
  const rulesAfter = async (change) => (await after(change)).findLast(({ work }) => work === 'clean').rules;
  const rules = await rulesAfter(async () => {
    ruleId = await writeRule(table, dependency(table, DEPOT, TOWN), 'One town each');
  });
  const factor = { role: 'rule', key: `rule:${ruleId}@1`, name: 'One town each' };
  expect(rules).toEqual([{ factor, broken: [[0, 1], [0, 1], []] }]);
  expect((await table.cell(2, DEPOT)).flag.factors).toEqual([factor]);

  expect(await rulesAfter(() => useCases.retireRule(ada, { ruleId }))).toEqual([]);
  expect(await rulesAfter(() => useCases.restoreRule(ada, { ruleId }))).toEqual(rules);
  const { id: factorId } = await services.db.factor.create({ data: { ...factor, tableId: table.tableId } });
  expect(await rulesAfter(() => useCases.suspendSource(ada, { factorId, isSuspended: true }))).toEqual([]);
});

test('work on open columns is told nothing of a hidden one', async () => {
  const after = standIn();
  const table = await importForTeam(ada, ROWS);
  await writeRule(table, dependency(table, DEPOT, TOWN));
  await table.setFormat(DEPOT, { mode: 'format-only' });
  const told = await after(() => table.setColumn(DEPOT, { hiddenFrom: ['curator'] }));
  const [hidden, open] = told.filter(({ work }) => work === 'clean');
  expect(hidden).toMatchObject({ header: ROWS[0], rules: [{}], columns: [{ mode: 'format-only' }, {}, {}] });
  expect(open).toMatchObject({ header: ROWS[0].with(DEPOT, ''), rules: [], columns: [undefined, {}, {}] });
});

test('a look-up shares its blame with its table, and hiding a column of that takes it out of the evidence', async () => {
  const table = await importForTeam(ada, ROWS);
  const depots = await addReference(table, 'Depots', DEPOTS);
  const after = standIn();
  const [before] = await after(() => writeRule(table, lookup(table, depots)));
  expect(before).toMatchObject({ references: [{ name: 'Depots' }, { name: 'Depots' }], rules: [{}] });
  expect((await table.cell(2, TOWN)).flag.factors).toMatchObject([
    { role: 'rule' },
    { role: 'resource', name: 'Depots' },
  ]);
  const { runId } = await useCases.getTable(ada, table);

  const told = await after(() => depots.setColumn(1, { hiddenFrom: ['curator'] }));
  expect(told.find(({ work }) => work === 'clean')).toMatchObject({ references: [], rules: [] });
  expect(
    (await useCases.getCell(ada, { ...table, runId, row: 2, columnId: table.columnIds[TOWN] })).flag,
  ).toBeNull();
});

test('the joint model doubts a value for breaking a rule, and names the rule', async () => {
  const rows = Array.from({ length: 40 }, (_, row) => [
    `P${row + 10}`,
    row % 8 === 0 ? 'Corfe' : ['Ashby', 'Brill'][row % 2],
  ]);
  const table = await importForTeam(ada, [['parcel', 'town'], ...rows]);
  await workUntilIdle(services);
  expect((await table.cell(0, TOWN)).flag).toBeNull();
  const ruleId = await writeRule(table, {
    kind: 'allowedValues',
    column: table.columnIds[TOWN],
    values: ['Ashby', 'Brill'],
  });
  await workUntilIdle(services);
  expect((await table.cell(0, TOWN)).flag.factors).toContainEqual(
    expect.objectContaining({ key: `rule:${ruleId}@1` }),
  );
});
