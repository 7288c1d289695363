import { useCases } from '@emend/core';
import {
  ANYONE,
  addPerson,
  createTestServices,
  fixInBulk,
  named,
  openSource,
  openTable,
  startTestJob,
  writeRule,
} from '@emend/core/testing';
import { advanceSchedules, sweep } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from './start-worker';

const services = await createTestServices();
const { db } = services;
const ada = await addPerson(services, 'Ada', true);
// It sweeps only as it starts, so that the tests alone move schedules on.
const worker = startWorker(services, inlineScheduler, { sweepEveryMs: 3_600_000 });
afterAll(() => worker.stop().then(services.close));
afterEach(async () => void (await db.schedule.deleteMany()));

const DAY_MS = 24 * 60 * 60 * 1000;
const DAILY = { every: 'day', time: '06:00', timeZone: 'Europe/Paris' } as const;

const idle = () =>
  vi.waitUntil(async () => (await db.run.count({ where: { state: { in: ['queued', 'running'] } } })) === 0, {
    interval: 30,
    timeout: 100_000,
  });

await db.$executeRaw`CREATE SEQUENCE moves`;
const countMoves = async () => (await db.$queryRaw`SELECT last_value::int AS count FROM moves`)[0].count;

async function readVans() {
  const { connectionId, sql } = await openSource(ada);
  await sql(`CREATE TABLE vans (id int PRIMARY KEY, town text, seats text);
    INSERT INTO vans SELECT n, CASE n WHEN 1 THEN ' Ashby' ELSE 'Brill' END, '2' FROM generate_series(1, 10) n`);
  const run = await useCases.importFromConnection(ada, {
    name: 'Vans',
    connectionId,
    source: { table: 'vans' },
  });
  await idle();
  const table = await openTable(ada, (await useCases.getRun(ada, run)).tableId);
  const { tableId, datasetId } = table;
  await useCases.setGrant(ada, { connectionId, datasetId, access: 'write' });
  const ticks = () => db.tick.findMany({ where: { tableId }, orderBy: { id: 'asc' } });
  let now = Date.now();

  /** Two workers look at once, until nothing more happens. */
  async function pass(days = 0) {
    now += days * DAY_MS;
    const seen = async () => JSON.stringify([await ticks(), await db.run.count(), await countMoves()]);
    for (let before = ''; before !== (await seen()); await idle()) {
      before = await seen();
      await Promise.all([1, 2].map(() => advanceSchedules(services, new Date(now))));
    }
    return (await ticks()).map(({ state }) => state);
  }
  const events = (kind: string) => db.event.findMany({ where: { tableId, kind }, orderBy: { id: 'asc' } });
  const save = (more = {}, by = ada) => useCases.saveSchedule(by, { tableId, ...DAILY, ...more });
  const settle = async (choice) =>
    useCases.settleTick(ada, { tableId, tickId: (await ticks()).at(-1).id, choice });
  const count = (model) => db[model].count({ where: { tableId } });
  return { table, tableId, connectionId, sql, ticks, pass, events, save, settle, count };
}

test('a tick loads what has changed and runs the recipe, once however many were missed', async () => {
  const { table, tableId, sql, pass, save, count, events } = await readVans();
  await fixInBulk(table, 1, { kind: 'spaces', where: 'ends' });
  await save();
  expect(await pass()).toEqual([]);
  expect(await pass(1)).toEqual(['unchanged']);
  await sql(`UPDATE vans SET seats = seats WHERE id = 2`);
  expect(await pass(1)).toEqual(['unchanged', 'unchanged']);
  expect([await count('import'), await db.upload.count({ where: { imports: { none: {} } } })]).toEqual([
    1, 0,
  ]);

  await sql(`INSERT INTO vans VALUES (11, ' Corfe ', NULL)`);
  expect((await pass(30)).slice(2)).toEqual(['done']);
  expect((await table.rows()).at(-1)).toEqual(['11', 'Corfe', '']);
  expect(await events('refresh.done')).toMatchObject([
    {
      ownerId: ada.actor.id,
      facts: { added: 1, changed: 0, removed: 0 },
      detail: 'The recipe fixed 1 cell.',
    },
  ]);
  expect(await useCases.getLoadQuality(ada, { tableId })).toMatchObject([
    { isScheduled: false, rowCount: 10, blankCount: 0 },
    { isScheduled: true, rowCount: 11, fixedCount: 1, blankCount: 1 },
  ]);

  await useCases.pauseSchedule(ada, { tableId, isPaused: true });
  expect(await pass(5)).toHaveLength(3);
  await Promise.all([1, 2].map(() => useCases.runSchedule(ada, { tableId })));
  expect((await pass()).slice(3)).toEqual(['unchanged']);
});

test('it starts its job, publishes days later when the bar is met, and writes back, each once', async () => {
  const { table, tableId, sql, ticks, pass, save, count } = await readVans();
  await writeRule(table, { kind: 'required', column: table.columnIds[2] });
  const jobId = await startTestJob(table, { detectors: named('rules'), repairers: ANYONE });
  await idle();
  await save({ jobId, publish: { sendTo: { kind: 'source' } } });
  await sql(`INSERT INTO vans VALUES (11, 'Corfe', NULL)`);

  // As if each stage's worker died once, after its work and before its record. A sequence is not rolled back.
  await db.$executeRaw`CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN IF nextval('moves') % 2 = 1 THEN RAISE 'The worker died'; END IF; RETURN NEW; END $$`;
  await db.$executeRaw`CREATE TRIGGER die BEFORE UPDATE ON "Tick" FOR EACH ROW WHEN (NEW.state <> OLD.state) EXECUTE FUNCTION die()`;
  onTestFinished(async () => void (await db.$executeRaw`DROP FUNCTION die CASCADE`));
  expect(await pass(1)).toEqual(['waiting']);
  expect((await ticks())[0].note).toBe('Waiting for 1 open task.');
  expect(await pass(3)).toEqual(['waiting', 'unchanged']);
  expect(await count('release')).toBe(0);

  await table.set(10, 2, '3');
  await idle();
  expect(await pass(0)).toEqual(['done', 'unchanged']);
  // Five moves of the first tick and two of the second, each tried twice.
  expect(await countMoves()).toBe(14);
  expect([await count('import'), await count('release')]).toEqual([2, 1]);
  expect(await db.jobRun.count({ where: { jobId } })).toBe(2);
  expect(await db.writeBack.count({ where: { release: { tableId }, action: 'update' } })).toBe(1);
  expect(await sql('SELECT seats FROM vans WHERE id = 11')).toEqual([['3']]);
  expect(await useCases.getLoadQuality(ada, { tableId })).toMatchObject([
    { brokenCount: 0 },
    { brokenCount: 1 },
  ]);
});

test('a broken rule keeps a load from its release, and the next load takes its place', async () => {
  const { table, connectionId, sql, ticks, pass, save, count } = await readVans();
  await writeRule(table, { kind: 'required', column: table.columnIds[2] });
  await save({ publish: { sendTo: { kind: 'table', connectionId, table: 'clean' } } });
  await sql(`UPDATE vans SET seats = NULL WHERE id = 3`);
  expect(await pass(1)).toEqual(['waiting']);
  expect((await ticks())[0].note).toBe('Waiting for 1 broken rule to hold.');
  await sql(`UPDATE vans SET seats = '4' WHERE id = 3`);
  expect(await pass(1)).toEqual(['overtaken', 'done']);
  expect(await count('release')).toBe(1);
  expect(await sql(`SELECT count(*)::int FROM clean_v${(await ticks())[1].version}`)).toEqual([[10]]);
});

test.each([
  ['DROP TABLE vans', 'down', 'vans'],
  ['DELETE FROM vans', 'empty', 'rows'],
  ['DELETE FROM vans WHERE id > 7', 'changed', 'Rows gone: 3 of 10'],
  [`UPDATE vans SET seats = '9'`, 'changed', 'Cells changed: 10 of 30'],
  ['ALTER TABLE vans DROP seats', 'changed', 'lacks 1 column'],
])('after %s the load is held, and the owner is told once', async (change, reason, words) => {
  const { sql, pass, events, save, settle, count } = await readVans();
  await save();
  await sql(change);
  expect(await pass(1)).toEqual(['held']);
  expect(await pass(1)).toEqual(['overtaken', 'held']);
  expect(await events('load.held')).toMatchObject([
    { facts: { reason }, ownerId: ada.actor.id, detail: expect.stringContaining(words) },
  ]);
  expect(await events('run.failed')).toEqual([]);
  if (reason !== 'changed') await expect(settle('load')).rejects.toThrow('nothing to load');
  await settle('drop');
  expect([await pass(), await count('import')]).toEqual([['overtaken', 'dropped'], 1]);
});

test('a held load is let through as it was read, even days later, but not over a newer one', async () => {
  const { table, tableId, sql, pass, save, settle } = await readVans();
  await save();
  await sql('DELETE FROM vans WHERE id > 5');
  await pass(1);
  const { open } = await useCases.listTicks(ada, { tableId, limit: 10 });
  expect(open).toMatchObject([{ state: 'held', comparison: { rows: { removed: 5 } } }]);
  await sql('DELETE FROM vans WHERE id > 2');
  await db.upload.updateMany({ data: { createdAt: new Date(Date.now() - 3 * DAY_MS) } });
  await sweep(services);
  await settle('load');
  expect([await pass(), (await table.rows()).length]).toEqual([['done'], 5]);

  expect(await pass(1)).toEqual(['done', 'held']);
  await useCases.refreshTable(ada, { tableId });
  await idle();
  await expect(settle('load')).rejects.toThrow('loaded or reshaped since');
});

test('it acts as its owner, stops when they lose the role, and goes on for whoever resumes it', async () => {
  const { table, tableId, sql, pass, save, events } = await readVans();
  const owner = await table.addMember('Olu', 'admin');
  await save({}, owner);
  await sql(`INSERT INTO vans VALUES (11, 'Corfe', '2')`);
  await pass(1);
  expect((await useCases.listLoads(ada, { tableId })).loads[0].author).toBe('Olu');
  await db.membership.updateMany({ where: { userId: owner.actor.id }, data: { role: 'curator' } });
  expect(await pass(1)).toEqual(['done']);
  const schedule = async () => (await useCases.getSchedule(ada, { tableId })).schedule;
  expect(await schedule()).toMatchObject({ nextAt: null, stopReason: expect.stringContaining('Olu') });
  expect(await events('run.failed')).toHaveLength(1);
  await useCases.pauseSchedule(ada, { tableId, isPaused: false });
  expect(await schedule()).toMatchObject({ owner: 'Ada', stopReason: null });
  expect(await pass(1)).toEqual(['done', 'unchanged']);
});
