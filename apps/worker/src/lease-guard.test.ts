import { execFileSync } from 'node:child_process';
import { expireLease, importRows, setUpFile } from '@emend/core/testing';
import { expect, onTestFinished, test } from 'vitest';
import { startLeaseGuard } from './lease-guard';

const { services, ada } = await setUpFile();
const { databaseUrl } = services.settings;

/** In another process, and so with this thread blocked: lets the lease lapse, and waits until it is renewed. */
const AWAIT_RENEWAL = `
  const [url, id] = process.argv.slice(1);
  const client = new (require('pg').Client)(url);
  client.connect().then(async () => {
    await client.query('UPDATE "Run" SET "leaseUntil" = NULL WHERE id = $1', [id]);
    const renewed = 'SELECT FROM "Run", pg_sleep(0.02) WHERE id = $1 AND "leaseUntil" IS NOT NULL';
    while ((await client.query(renewed, [id])).rowCount === 0) await timers.promises.setTimeout(20);
    await client.end();
  });`;

test('a lease is renewed while the main thread is blocked, unless another attempt has the run', async () => {
  const guard = startLeaseGuard(services.connect({ leaseSeconds: '2' }), databaseUrl);
  onTestFinished(guard.close);
  const table = await importRows(ada, [['town'], ['a']]);
  const [run, lost] = [await table.claimRun('clean'), await table.claimRun('sample')];
  await expireLease(ada, lost.id);
  const startedAt = Date.now();
  const block = async () =>
    void execFileSync(process.execPath, ['-e', AWAIT_RENEWAL, databaseUrl, run.id], { timeout: 60_000 });
  await guard.around(() => guard.around(block)(run))({ ...lost, attempt: 0 });
  const leaseOf = async ({ id }) => Number((await ada.db.run.findUnique({ where: { id } })).leaseUntil);
  expect(await leaseOf(run)).toBeGreaterThan(startedAt);
  expect(await leaseOf(lost)).toBe(0);
});
