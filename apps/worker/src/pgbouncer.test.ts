import { openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { has, startPgBouncer } from '@emend/connectors/testing';
import { closeServices, useCases } from '@emend/core';
import { addPerson, connectServices, openTable, upload } from '@emend/core/testing';
import { checkMigrated, migrate, withConnection } from '@emend/database';
import { backUp, openBackup, restore } from '@emend/database/backup';
import { createTestDatabase } from '@emend/database/testing';
import { inlineScheduler } from '@emend/engine';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startWorker } from './start-worker';

const WEIGHTS = Array.from({ length: 40 }, (_, row) => `${10 + (row % 7)}${row % 4 === 0 ? ' kg' : ''}`);
const SETTINGS = `SELECT current_setting('statement_timeout') AS query, current_setting('jit') AS jit,
  current_setting('idle_in_transaction_session_timeout') AS silence`;
const SESSION_STATE = `SELECT name FROM pg_settings WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding')
  UNION ALL SELECT pg_listening_channels() UNION ALL SELECT mode FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()`;

const query = (url: string, sql: string) =>
  withConnection(url, async (client) => (await client.query(sql)).rows);

/** What is left in the pooler's sessions. A transaction holds each, so that the next look gets another. */
const leftInSessions = async (url: string, count: number): Promise<object[]> =>
  count === 0
    ? []
    : withConnection(url, async (client) => {
        await client.query('BEGIN');
        return [...(await client.query(SESSION_STATE)).rows, ...(await leftInSessions(url, count - 1))];
      });

describe.runIf(has('pgbouncer')).each(['transaction', 'session'] as const)('PgBouncer in %s mode', (mode) => {
  async function pooledDatabase({ empty = false } = {}) {
    const database = await createTestDatabase({ empty });
    const { url, stop } = await startPgBouncer(database.url, mode);
    onTestFinished(() => stop().then(database.drop));
    return url;
  }

  function connect(databaseUrl: string, settings = {}) {
    const services = connectServices({ databaseUrl, logLevel: 'silent', ...settings });
    onTestFinished(() => closeServices(services));
    return services;
  }

  test('an installation is migrated, used, backed up and restored, and leaves nothing in any session', async () => {
    const url = await pooledDatabase({ empty: true });
    const applied = await Promise.all([migrate(url), migrate(url)]);
    expect(applied.filter((names) => names.length > 0)).toHaveLength(1);
    await checkMigrated(url);

    const warnings: string[] = [];
    const logged = { logLevel: 'warn', logTo: { write: (line: string) => warnings.push(line) } };
    const [web, workers] = [1, 2].map(() => connectServices({ databaseUrl: url, ...logged }));
    // With no more sweeps, all that happens is the queue's doing.
    const worker = startWorker(workers, inlineScheduler, { sweepEveryMs: 3_600_000 });
    const ada = await addPerson(web, 'Ada', true);
    const uploadId = await upload(ada, `weight\n${WEIGHTS.join('\n')}\n`);
    const { runId } = await useCases.startImport(ada, { uploadId, name: 'Parcels', settings: {} });
    await expect.poll(() => useCases.getRun(ada, { runId })).toMatchObject({ state: 'succeeded' });
    const table = await openTable(ada, (await useCases.getRun(ada, { runId })).tableId);
    await table.label(0, [{ kind: 'corrected', value: '10' }]);
    await expect
      .poll(() => useCases.getTable(ada, table))
      .toMatchObject({ run: { state: 'succeeded', labelCount: 1 } });
    expect((await useCases.listPatterns(ada, table)).patterns).not.toEqual([]);
    await table.set(1, 0, '99');
    const rows = await table.rows();
    expect(rows.slice(0, 3)).toEqual([['10'], ['99'], ['12']]);
    await worker.stop();
    await Promise.all([web, workers].map(closeServices));
    expect(warnings).toEqual([]);

    const folder = await mkdtemp(join(tmpdir(), 'emend-test-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await backUp(url, join(folder, 'backup.zip'));
    const copy = await pooledDatabase({ empty: true });
    await restore(copy, await openBackup(await openAsBlob(join(folder, 'backup.zip'))));
    expect(await table.as({ ...connect(copy), actor: ada.actor }).rows()).toEqual(rows);
    expect(await leftInSessions(url, 20)).toEqual([]);
    expect(await leftInSessions(copy, 4)).toEqual([]);
  });

  test('each process has its own limits, in a transaction or not, and other clients have none', async () => {
    const url = await pooledDatabase();
    const others = await query(url, SETTINGS);
    const [slow, quick] = [60_000, 2000].map(
      (ms) => connect(url, { queryLimitMs: ms, leaseSeconds: '2' }).db,
    );
    for (const [db, limit] of [
      [slow, '1min'],
      [quick, '2s'],
    ] as const) {
      const read = (client) => client.$queryRawUnsafe(SETTINGS);
      const own = [{ query: limit, jit: 'off', silence: '2s' }];
      expect(await read(db)).toEqual(own);
      expect(await db.$transaction(read, { isolationLevel: 'RepeatableRead' })).toEqual(own);
      expect(await read(db)).toEqual(own);
      expect(await query(url, SETTINGS)).toEqual(others);
    }
    const silent = (tx) => new Promise((resolve) => setTimeout(resolve, 3000)).then(() => tx.user.count());
    await Promise.all([
      expect(quick.$executeRaw`SELECT pg_sleep(3600)`).rejects.toThrow('statement timeout'),
      expect(slow.$transaction(silent)).rejects.toThrow(),
    ]);
    expect([await quick.user.count(), await slow.user.count()]).toEqual([0, 0]);
  });
});
