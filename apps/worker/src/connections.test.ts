import { randomUUID } from 'node:crypto';
import { verifyPack } from '@emend/audit';
import { unpack } from '@emend/audit/testing';
import { has, startSeaweed } from '@emend/connectors/testing';
import { exportAuditPack, exportWriteBack, useCases } from '@emend/core';
import {
  addPerson,
  claim,
  createTestServices,
  expireLease,
  openSource,
  openTable,
} from '@emend/core/testing';
import { runWriteBack } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from './start-worker';

const log: string[] = [];
const installation = await createTestServices();
afterAll(installation.close);
const services = installation.connect({ logLevel: 'trace', logTo: { write: (line) => void log.push(line) } });
const ada = await addPerson(services, 'Ada', true);
const { db } = services;
const [ID, TOWN, WEIGHT, NOTE] = [0, 1, 2, 3];

/** Does the imports and write-backs that are waiting, and no cleaning. */
async function work() {
  const kinds = ['import', 'send'] as const;
  const consume = (kind, ...rest) =>
    kinds.includes(kind) ? services.queue.consume(kind, ...rest) : { close() {} };
  const worker = startWorker({ ...services, queue: { ...services.queue, consume } }, inlineScheduler);
  const where = { kind: { in: kinds }, state: { in: ['queued', 'running'] } };
  await vi
    .waitUntil(async () => (await db.run.count({ where })) === 0, { timeout: 60_000 })
    .finally(worker.stop);
}

async function finish(started: Promise<{ runId: string }>) {
  const { runId } = await started;
  await work();
  return db.run.findUniqueOrThrow({ where: { id: runId } });
}

async function importParcels() {
  const source = await openSource(ada);
  const { connectionId, sql } = source;
  await sql(`CREATE TABLE parcels (id text PRIMARY KEY, town text, weight int, note text);
    INSERT INTO parcels VALUES ('a', 'ashby', 1, NULL), ('b', 'brill', 2, ''), ('c', 'corfe', NULL, 'x'), ('d', 'Deal', 4, 'y')`);
  const run = await finish(
    useCases.importFromConnection(ada, { name: 'Parcels', connectionId, source: { table: 'parcels' } }),
  );
  const table = await openTable(ada, run.tableId);
  const { tableId, datasetId } = table;
  const grant = (access) => useCases.setGrant(ada, { connectionId, datasetId, access });
  const read = async ({ writeBackId }, by = ada) => {
    await work();
    return (await useCases.listWriteBacks(by, { tableId, writeBackId })).writeBacks[0];
  };
  return {
    ...source,
    table,
    tableId,
    grant,
    read,
    rows: () => sql('SELECT * FROM parcels ORDER BY id'),
    refresh: (more = {}) => finish(useCases.refreshTable(ada, { tableId, ...more })),
    async send(to = { kind: 'source' }, by = ada) {
      await grant('write');
      const { releaseId } = await useCases.freezeRelease(ada, { tableId, name: randomUUID() });
      return read(await useCases.sendRelease(by, { tableId, releaseId, to }), by);
    },
    next: ({ id }, step) => useCases.continueWriteBack(ada, { tableId, writeBackId: id, step }),
    cells: async ({ id }, show, by = ada) =>
      (await useCases.listWriteBackCells(by, { tableId, writeBackId: id, show })).cells,
  };
}

describe('the way in', () => {
  test('a table comes with its key and types, and a refresh maps its columns by name', async () => {
    const { table, tableId, sql, refresh } = await importParcels();
    const { keyColumnIds } = await db.import.findFirstOrThrow({ where: { tableId } });
    expect(keyColumnIds).toEqual([table.columnIds[ID]]);
    expect((await useCases.listLoads(ada, { tableId })).loads[0].notes).toEqual([]);
    const { source } = await useCases.getTableSource(ada, { tableId });
    expect(source.shape.columns[WEIGHT]).toMatchObject({ name: 'weight', type: 'integer' });

    await table.set(0, TOWN, 'Ashby');
    await sql(`ALTER TABLE parcels RENAME town TO old; ALTER TABLE parcels ADD town text, ADD fee int;
      UPDATE parcels SET town = old; ALTER TABLE parcels DROP old; INSERT INTO parcels VALUES ('0', 9, 'z', 'Ely', 5)`);
    const trial = await refresh({ isTrial: true });
    expect(trial.comparison).toMatchObject({
      rows: { same: 4, added: 1 },
      drift: [{ kind: 'newColumn', title: 'fee' }],
    });
    expect(await table.rows()).toHaveLength(4);

    await sql('DELETE FROM parcels');
    const load = await refresh({ trialId: trial.id });
    expect((await refresh({ trialId: trial.id })).id).toBe(load.id);
    expect(await table.rows()).toEqual(
      expect.arrayContaining([
        ['a', 'Ashby', '1', '', ''],
        ['0', 'Ely', '9', 'z', '5'],
      ]),
    );
    expect(await refresh()).toMatchObject({ state: 'failed', sourceError: 'empty' });
    expect(await table.rows()).toHaveLength(5);
  });

  test('a hidden column that the source renames does not come back for all to see', async () => {
    const { table, sql, refresh } = await importParcels();
    await table.setColumn(NOTE, { hiddenFrom: ['curator'] });
    await sql('ALTER TABLE parcels RENAME note TO remark');
    expect((await refresh()).error).toContain('lacks a hidden column');
  });

  test('a grant is checked when a run is asked for, and again when it starts', async () => {
    const { table, tableId, grant } = await importParcels();
    const { person } = await table.join('Dee', 'admin');
    const started = await useCases.refreshTable(person, { tableId });
    await grant('none');
    expect((await finish(Promise.resolve(started))).error).toContain('may not read');
    await expect(useCases.refreshTable(person, { tableId })).rejects.toThrow('may not read');
  });

  test('Emend’s own database is refused', async () => {
    const { settings } = await openSource(ada);
    const database = new URL(installation.settings.databaseUrl).pathname.slice(1);
    await expect(useCases.testConnection(ada, { ...settings, database })).rejects.toThrow(/own database/);
  });
});

describe('the way out', () => {
  test('an update writes what its dry run showed and the source still allows, and a revert only what it wrote', async () => {
    const { table, sql, rows, send, next, read, cells, refresh, tableId } = await importParcels();
    for (const [row, town] of ['Ashby', 'Brill', 'Corfe'].entries()) await table.set(row, TOWN, town);
    for (const row of [0, 1]) await table.set(row, NOTE, 'was blank');
    await table.set(2, NOTE, '');
    await table.set(2, WEIGHT, 'heavy');
    await table.set(0, ID, 'A');
    await table.set(3, WEIGHT, '5');
    await sql(
      `UPDATE parcels SET town = 'Bude' WHERE id = 'b'; UPDATE parcels SET weight = 5 WHERE id = 'd'`,
    );
    const before = await rows();

    const check = await send();
    expect(check.summary).toEqual({
      counts: { written: 5, already: 1, conflict: 1, refused: 1 },
      conflictCount: 2,
      notes: [expect.stringContaining('1 repair of “id”')],
    });
    expect(await cells(check, 'conflicts')).toMatchObject([
      { key: ['b'], found: 'Bude' },
      { key: ['c'], status: 'refused' },
    ]);
    expect(await rows()).toEqual(before);

    // The first conflict ends, which the dry run did not show, and another begins.
    await sql(
      `UPDATE parcels SET town = 'brill' WHERE id = 'b'; UPDATE parcels SET town = 'Cowes' WHERE id = 'c'`,
    );
    const [applied, again] = await Promise.all([next(check, 'apply'), next(check, 'apply')]);
    expect(again).toEqual(applied);
    const update = await read(applied);
    expect(update).toMatchObject({ author: 'Ada', summary: { counts: { written: 4, conflict: 1 } } });
    expect(await rows()).toEqual([
      ['a', 'Ashby', 1, 'was blank'],
      ['b', 'brill', 2, 'was blank'],
      ['c', 'Cowes', null, null],
      ['d', 'Deal', 5, 'y'],
    ]);
    expect((await refresh({ isTrial: true })).comparison.decided.mended).toBe(5);

    await sql(`UPDATE parcels SET town = 'Alton' WHERE id = 'a'`);
    expect((await read(await next(update, 'revert'))).summary.counts).toEqual({ written: 3, conflict: 1 });
    const reverted = [['a', 'Alton', 1, null], ['b', 'brill', 2, ''], ['c', 'Cowes', null, 'x'], before[3]];
    expect(await rows()).toEqual(reverted);

    await sql(
      await new Response((await exportWriteBack(ada, { tableId, writeBackId: update.id })).file).text(),
    );
    expect((await rows()).map((row) => row[NOTE])).toEqual(['was blank', 'was blank', null, 'y']);
    expect((await rows())[0][TOWN]).toBe('Alton');
  });

  test('after a crash between the two commits, it still knows which cells it wrote', async () => {
    const { table, sql, rows, send, next, read } = await importParcels();
    await table.set(0, TOWN, 'Ashby');
    await table.set(1, TOWN, 'Brill');
    const check = await send();
    await sql(`UPDATE parcels SET town = 'Brill' WHERE id = 'b'`);
    const applied = await next(check, 'apply');
    const run = await claim(services, (await db.run.findFirstOrThrow({ where: applied })).id);
    // A step does not call it off.
    await table.step({ kind: 'formula', column: 'weight', formula: '4' });
    const crash = vi.spyOn(db, '$transaction').mockRejectedValue(new Error('Crash'));
    onTestFinished(() => crash.mockRestore());
    await expect(runWriteBack(services, run, new AbortController().signal)).rejects.toThrow('Crash');
    crash.mockRestore();
    expect((await rows())[0][TOWN]).toBe('Ashby');
    await expireLease(services, run.id);
    const update = await read(applied);
    expect(update.summary.counts).toEqual({ written: 1, already: 1 });
    await read(await next(update, 'revert'));
    expect((await rows()).map((row) => row[TOWN])).toEqual(['ashby', 'Brill', 'corfe', 'Deal']);

    // The first worker wakes up.
    await expect(runWriteBack(services, run, new AbortController().signal)).rejects.toThrow(
      'taken this over',
    );
    expect((await rows())[0][TOWN]).toBe('ashby');
  });

  test('what steps made, and what is hidden from the sender, is left out and said to be', async () => {
    const { table, send, cells, read } = await importParcels();
    await table.step({ kind: 'duplicate', column: 'town', into: 'sign' });
    await table.step({ kind: 'rename', column: 'town', to: 'place' });
    await table.step({ kind: 'formula', column: 'weight', formula: '4' });
    await table.step({ kind: 'addRow', cells: [{ column: 'id', value: 'e' }] });
    for (const column of [TOWN, WEIGHT, NOTE]) for (const row of [0, 4]) await table.set(row, column, '7');
    await table.setColumn(NOTE, { hiddenFrom: ['curator'] });
    const { person: cleo } = await table.join('Cleo', 'curator');
    const check = await send(undefined, cleo);
    expect(await cells(check, undefined, cleo)).toMatchObject([
      { key: ['a'], column: 'town', was: 'ashby', now: '7' },
    ]);
    expect(check.summary.notes.join('\n')).toMatch(
      /“sign”.*\n1 row that steps made.*\n.*hidden.*\n3 cells of “weight”/,
    );
    const whole = await send();
    expect(await read({ writeBackId: whole.id }, cleo)).toMatchObject({ author: 'Ada', summary: null });
    await expect(cells(whole, undefined, cleo)).rejects.toThrow('hidden from you');
  });

  test('a new table has the source’s types and nulls, and never replaces one', async () => {
    const { table, connectionId, sql, rows, send, next, read, grant } = await importParcels();
    await table.set(0, TOWN, 'Ashby');
    const to = { kind: 'table', connectionId, table: 'clean "parcels"' };
    expect((await send(to)).summary.rowCount).toBe(4);
    const [first, ...rest] = await rows();
    expect(await sql('SELECT * FROM "clean ""parcels""" ORDER BY id')).toEqual([
      first.with(TOWN, 'Ashby'),
      ...rest,
    ]);
    const second = await send(to);
    expect(second.error).toContain('already a table');
    await sql('DROP TABLE "clean ""parcels"""');
    const retried = await next(second, 'retry');
    await grant('read');
    expect((await read(retried)).error).toContain('may not write');
    await grant('write');
    expect((await read(await next(second, 'retry'))).state).toBe('succeeded');
  });
});

test.runIf(has('weed'))(
  'a release goes to a file in a bucket, which a table then takes as its source',
  async () => {
    const { table, tableId, send, refresh } = await importParcels();
    const bucket = await startSeaweed();
    onTestFinished(bucket.stop);
    const { connectionId } = await useCases.saveConnection(ada, { ...bucket.connection, name: 'Bucket' });
    await useCases.setGrant(ada, { connectionId, datasetId: table.datasetId, access: 'write' });
    await table.set(0, TOWN, 'Ashby');
    const to = { kind: 'file', connectionId, file: 'out/parcels.parquet' };
    expect(await send(to)).toMatchObject({ error: null, summary: { rowCount: 4 } });
    expect((await send(to)).error).toContain('already');
    await useCases.setTableSource(ada, { tableId, from: { connectionId, source: { file: to.file } } });
    expect((await refresh()).comparison).toMatchObject({
      rows: { same: 3, changed: 1 },
      decided: { mended: 1 },
    });
    await expect(send()).rejects.toThrow('read from a table of a database');
  },
);

test('a secret is in no reply, log, run, audit pack or stored row, and goes to no other host', async () => {
  const { table, tableId, connectionId, settings, send, refresh } = await importParcels();
  const WRONG = 'not-the-password';
  await table.set(0, TOWN, 'Ashby');
  const check = await send();
  const form = { ...settings, connectionId, name: 'Shop' };
  const refusal = (error: Error) => `${error.message} ${error.stack} ${JSON.stringify(error)}`;
  const kept = { ...form, password: '', keepsSecrets: true };
  await useCases.saveConnection(ada, kept);
  await useCases.testConnection(ada, kept);
  await expect(useCases.testConnection(ada, { ...kept, host: 'localhost' })).rejects.toMatchObject({
    field: 'host',
  });
  const replies: unknown[] = [await useCases.listConnections(ada, {}), await db.connection.findMany(), check];

  await useCases.saveConnection(ada, { ...form, password: WRONG });
  expect(await refresh()).toMatchObject({ state: 'failed', sourceError: 'denied' });
  const pack = await exportAuditPack(ada, { tableId, releaseId: check.releaseId });
  const zip = await new Response(pack.file).blob();
  await verifyPack(zip);
  const files = await unpack(new Uint8Array(await zip.arrayBuffer()));
  replies.push(
    Object.values(files).map((bytes) => Buffer.from(bytes).toString()),
    await send(),
    await useCases.testConnection(ada, kept).catch(refusal),
    await useCases.listSources(ada, { connectionId }).catch(refusal),
    await useCases.listConnections(ada, {}),
    await useCases.getTableSource(ada, { tableId }),
    await useCases.getQueues(ada, {}),
    await db.$queryRaw`SELECT c::text FROM "Connection" c UNION SELECT r::text FROM "Run" r UNION SELECT e::text FROM "Event" e`,
    log,
  );
  const said = JSON.stringify(replies);
  expect(said).toContain('ashby');
  expect(settings.password).not.toBe('');
  for (const secret of [settings.password, WRONG]) expect(said).not.toContain(secret);
});
