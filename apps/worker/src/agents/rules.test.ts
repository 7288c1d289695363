// Rules in jobs, through the real worker. The first two tests are the paper's, on a reconstructed table.
import { useCases } from '@emend/core';
import {
  ANYONE,
  addReference,
  BRANCHES,
  defineJob,
  dependency,
  importForTeam,
  lookup,
  named,
  setUpFile,
  startTestJob,
  writeRule,
} from '@emend/core/testing';
import { inlineScheduler } from '@emend/engine';
import { afterAll, expect, test } from 'vitest';
import { startWorker } from '../start-worker';

const { services, ada } = await setUpFile();
const worker = startWorker(services, inlineScheduler, { sweepEveryMs: 200 });
afterAll(worker.stop);

const [ZIP, CITY] = [0, 1];
const [TB1, TB3, TB4, TB5, TB7] = [0, 2, 3, 4, 6];
const POSTCODES = [
  ['Code', 'Town'],
  ['47901', 'Lafayette'],
  ['47904', 'Lafayette'],
  ['47906', 'West Lafayette'],
];
const BOTH_CITIES = [
  [TB3, CITY, 'West Lafayette'],
  [TB5, CITY, 'Lafayette'],
];

const byRules = (...ids) => named(...ids.map((id) => `rule:${id}`));

async function finished(jobId, person = ada) {
  await expect
    .poll(async () => (await useCases.getJob(ada, { jobId })).run.state, { interval: 200 })
    .toBe('done');
  return useCases.getJob(person, { jobId });
}

/** Runs a job to its end, and gives the cells that differ from `before`. Its plan must have foreseen how many. */
async function changesBy(table, definition, before = BRANCHES.slice(1)) {
  const { plans, isEstimate } = await useCases.planJob(ada, {
    ...table,
    definition: defineJob(table, definition),
  });
  const { programs } = await finished(await startTestJob(table, definition));
  expect(programs.flatMap(({ error }) => error ?? [])).toEqual([]);
  const changes = (await table.rows()).flatMap((values, row) =>
    values.flatMap((value, column) => (value === before[row][column] ? [] : [[row, column, value]])),
  );
  expect([isEstimate, plans.quality.appliedCount]).toEqual([false, changes.length]);
  return changes;
}

/** Those of the cell's latest entry. */
async function factorKeys(table, row, column) {
  const [{ factors }] = (await table.cell(row, column)).history;
  const stored = await ada.db.factor.findMany({ where: { id: { in: factors.map(({ id }) => id) } } });
  return stored.map(({ role, key }) => `${role}/${key}`).sort();
}

test('job 3, ⟨{Zip, City}, {φ₁}, {R₁}, ∅⟩, repairs two cities by its own rule, and records the version', async () => {
  const table = await importForTeam(ada, BRANCHES);
  await writeRule(table, dependency(table, CITY, ZIP));
  const definition = dependency(table, ZIP, CITY);
  const ruleId = await writeRule(table, definition);
  await useCases.saveRule(ada, { ...table, basedOn: { ruleId, number: 1 }, definition, name: 'One city' });
  expect(await changesBy(table, { detectors: byRules(ruleId), repairers: named('dependencies') })).toEqual(
    BOTH_CITIES,
  );
  expect(await factorKeys(table, TB5, CITY)).toEqual([
    'detector/rules',
    'repairer/dependencies',
    `rule/rule:${ruleId}@2`,
  ]);
  const { groupColumnIds } = await ada.db.repair.findFirstOrThrow({ where: { tableId: table.tableId } });
  expect(groupColumnIds).toEqual([table.columnIds[ZIP]]);
});

test('Scenario 2: the false City → Zip flags four rows and spoils tb1, and tb5’s City owes itself to both rules', async () => {
  const table = await importForTeam(ada, BRANCHES);
  const repairers = named('dependencies');
  const sound = await writeRule(table, dependency(table, ZIP, CITY));
  await changesBy(table, { detectors: byRules(sound), repairers });
  const faulty = await writeRule(table, dependency(table, CITY, ZIP));
  const job = { detectors: byRules(sound, faulty), repairers };
  expect(await changesBy(table, job, await table.rows())).toEqual([[TB1, ZIP, '47904']]);
  const flaggers = async (row, column) =>
    (await table.cell(row, column)).history
      .filter(({ kind }) => kind === 'flagged')
      .flatMap(({ factors }) => factors.flatMap(({ role, name }) => (role === 'rule' ? name : [])));
  const zips = await Promise.all(BRANCHES.slice(1).map((_, row) => flaggers(row, ZIP)));
  expect([...zips.keys()].filter((row) => zips[row].includes('City → Zip'))).toEqual([TB1, TB4, TB5, TB7]);
  expect(await flaggers(TB5, CITY)).toEqual(['City → Zip', 'Zip → City']);
  expect(await factorKeys(table, TB1, ZIP)).toEqual([
    'detector/rules',
    'repairer/dependencies',
    `rule/rule:${faulty}@1`,
  ]);
});

test('all rules together flag a cell once, and it keeps each of them as a factor', async () => {
  const table = await importForTeam(ada, BRANCHES);
  const ids = [
    await writeRule(table, dependency(table, ZIP, CITY)),
    await writeRule(table, dependency(table, CITY, ZIP)),
  ];
  expect(await changesBy(table, { detectors: named('rules') })).toEqual([]);
  expect((await table.cell(TB4, CITY)).openFlags).toHaveLength(1);
  expect(await factorKeys(table, TB4, CITY)).toEqual([
    'detector/rules',
    ...ids.map((id) => `rule/rule:${id}@1`).sort(),
  ]);
});

test('with no rule among the detectors, the repairer goes by all in force, and spares a confirmed cell', async () => {
  const table = await importForTeam(ada, BRANCHES);
  await writeRule(table, dependency(table, ZIP, CITY));
  await useCases.retireRule(ada, { ruleId: await writeRule(table, dependency(table, CITY, ZIP)) });
  await table.set(TB3, CITY, 'W Lafayette');
  const changes = await changesBy(table, { repairers: named('dependencies') });
  expect(changes).toEqual([
    [1, CITY, 'W Lafayette'],
    [TB5, CITY, 'Lafayette'],
    [5, CITY, 'W Lafayette'],
  ]);
});

test('a look-up repairs from its reference table, and its name goes when a column of that is hidden', async () => {
  const table = await importForTeam(ada, BRANCHES);
  const reference = await addReference(table, 'Postcodes', POSTCODES);
  const ruleId = await writeRule(table, lookup(table, reference), 'Secret');
  const job = { detectors: byRules(ruleId), repairers: named('lookup') };
  expect(await changesBy(table, job)).toEqual(BOTH_CITIES);
  expect(await factorKeys(table, TB5, CITY)).toContain(`resource/table:${reference.tableId}`);

  const mia = await table.join('Mia', 'manager');
  const seen = async () => {
    const jobs = await useCases.listJobs(mia.person, mia);
    const shown = [jobs, await useCases.getJob(mia.person, { jobId: jobs[0].id }), await mia.cell(TB5, CITY)];
    const history = await useCases.listChangesets(mia.person, mia);
    return [...shown, history].map((result) => /Secret|Code/.test(JSON.stringify(result)));
  };
  expect(await seen()).toEqual([true, true, true, false]);
  await reference.setColumn(ZIP, { hiddenFrom: ['manager'] });
  expect(await seen()).toEqual([false, false, false, false]);
});

test('a rule leaves alone the columns whose readers cannot see all that it reads', async () => {
  const table = await importForTeam(ada, BRANCHES);
  const reference = await addReference(table, 'Postcodes', POSTCODES);
  await writeRule(table, lookup(table, reference));
  await reference.setColumn(CITY, { hiddenFrom: ['dataUser'] });
  const job = { detectors: named('rules'), repairers: named('lookup') };
  expect(await changesBy(table, job)).toEqual([]);
  expect((await table.cell(TB5, CITY)).history).toEqual([]);
  await table.setColumn(CITY, { hiddenFrom: ['dataUser'] });
  expect(await changesBy(table, job)).toEqual(BOTH_CITIES);
});

test('a rule that is retired once its job has begun fails, says why, and cannot be named again', async () => {
  const table = await importForTeam(ada, BRANCHES);
  const ruleId = await writeRule(table, dependency(table, ZIP, CITY));
  const definition = { detectors: byRules(ruleId), validators: ANYONE };
  // The worker cannot claim a run on the table while this holds its lock.
  let jobId: string;
  await ada.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Table" WHERE id = ${table.tableId}::uuid FOR NO KEY UPDATE`;
    jobId = await startTestJob(table, definition);
    await tx.rule.update({ where: { id: ruleId }, data: { retiredAt: new Date() } });
  });
  expect((await finished(jobId)).programs).toMatchObject([
    { state: 'failed', error: expect.stringContaining('was retired') },
  ]);
  await expect(startTestJob(table, definition)).rejects.toThrow('Zip → City (retired) cannot find errors');
});

test('Raha and Baran learn from a reference table, in a job and in the table’s own runs', async () => {
  const pairs = Array.from({ length: 60 }, (_, row) => [`K${100 + row}`, `town${(row * 7) % 60}`]);
  const rows = pairs.map(([key, town], row) => [key, row % 10 === 3 ? pairs[row + 1][1] : town]);
  const table = await importForTeam(ada, [['Key', 'Town'], ...rows]);
  const reference = await addReference(table, 'Register', [['Key', 'Town'], ...pairs]);
  await useCases.startRun(ada, { ...table, method: 'raha-baran' });
  for (const row of [0, 1, 3, 13]) {
    await table.label(row, [
      { kind: 'right' },
      row % 10 === 3 ? { kind: 'corrected', value: pairs[row][1] } : { kind: 'right' },
    ]);
  }
  const credit = { role: 'resource', key: `table:${reference.tableId}`, name: 'Register' };
  await expect
    .poll(async () => (await table.cell(23, CITY)).proposal, { interval: 200 })
    .toMatchObject({ after: pairs[23][1], factors: expect.arrayContaining([credit]) });
  await finished(await startTestJob(table, { detectors: named('raha'), repairers: named('baran') }));
  expect((await table.rows())[23]).toEqual(pairs[23]);
  expect(await factorKeys(table, 23, CITY)).toContain(`resource/${credit.key}`);
});
