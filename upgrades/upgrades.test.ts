import { openAsBlob, readFileSync } from 'node:fs';
import { verifyPack } from '@emend/audit';
import { type Context, useCases } from '@emend/core';
import { createTestServices, importRows, type TestServices } from '@emend/core/testing';
import { migrate, withConnection } from '@emend/database';
import { openBackup, restore } from '@emend/database/backup';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Browser, PASSWORD } from '@/server/testing/browser';
import { setEnvironment } from '@/server/testing/site';
import { corrected } from './corrections';
import { filesOf, keptVersions } from './fixture';
import { ask, runWorker, send, settle } from './installation';
import { listMissingRecords } from './missing-records';
import { scoreRoutes } from './record-answers';

test('there is a fixture', () => expect(keptVersions()).not.toEqual([]));

// In order: the first tests only read, and the last ones work on.
describe.each(keptVersions())('the database of version %s', (version) => {
  const files = filesOf(version);
  const { datasetId, tableId, releaseId, keys, keyedWrite, invitation, cookies } = JSON.parse(
    readFileSync(files.handles, 'utf8'),
  );
  const recorded = corrected(
    readFileSync(files.answers, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  let services: TestServices, ada: Context, takenAt: string;

  beforeAll(async () => {
    services = await createTestServices();
    const backup = await openBackup(await openAsBlob(files.backup));
    ({ takenAt } = backup.manifest);
    await restore(services.settings.databaseUrl, backup);
    await migrate(services.settings.databaseUrl);
    globalThis.emendServices = services;
    ada = { ...services, actor: await services.db.user.findFirstOrThrow({ where: { isFirst: true } }) };
  });
  beforeEach(setEnvironment);
  afterAll(() => {
    [globalThis.emendServices, globalThis.emendMetrics] = [undefined, undefined];
    return services.close();
  });

  async function expectAnswers(lines) {
    expect(lines).not.toEqual([]);
    for (const { by, route, answer } of lines)
      expect(await ask(keys[by], route), route).toMatchObject(answer);
  }

  if (version === keptVersions().at(-1)) {
    test('has every kind of record: if not, add it to upgrades/story and run `npm run db:fixture`', async () => {
      expect(await withConnection(services.settings.databaseUrl, listMissingRecords)).toEqual([]);
    });
  }

  test('gives the cells of every version, findings, provenance, jobs and scores that it gave then', () =>
    expectAnswers(recorded));

  test('makes packs with its releases’ fingerprints, and the pack of that day verifies', async () => {
    const { items } = await ask(keys.admin, `GET /tables/${tableId}/releases`);
    for (const { id, contents } of items) {
      const pack = await send(keys.admin, `GET /tables/${tableId}/releases/${id}/audit-pack`);
      expect(await verifyPack(await pack.blob())).toMatchObject({ fingerprint: contents.fingerprint });
    }
    const { fingerprint } = items.find(({ id }) => id === releaseId).contents;
    expect(await verifyPack(await openAsBlob(files.auditPack))).toMatchObject({ fingerprint });
  });

  test('shows what only the pages show', async () => {
    const shown = async (name, input) => JSON.stringify(await useCases[name](ada, input));
    const { id: ruleId } = await services.db.rule.findFirstOrThrow({
      where: { versions: { some: { name: 'Short towns' } } },
    });
    const { columnId, row } = await services.db.comment.findFirstOrThrow({ where: { taskId: null } });
    expect(await shown('getRule', { ruleId })).toContain('The labels are narrow');
    expect(await shown('getCell', { tableId, columnId, row })).toContain('Thank you');
    expect(await shown('getTeam', { datasetId })).toMatch(/Quality.*D9/);
    expect(await shown('listPeople', {})).toContain('"hourlyCost":36.5');
    expect(await useCases.listAgents(ada, { datasetId })).toMatchObject([{ name: 'Guesser' }]);
    expect(await useCases.getDuplicates(ada, { tableId })).toMatchObject({
      foundAt: expect.any(Number),
      groups: [[{ row: 2 }, { row: 23 }]],
    });
    expect((await useCases.getCulprits(ada, { datasetId })).overall).toMatchObject({ correct: 2, judged: 4 });
    expect(await shown('getAudits', { datasetId })).toContain('Parcels');
    expect(await shown('getWorkload', { datasetId })).toContain('Vera');
  });

  test('lets people in by their passwords, sessions and invitations, and programs by their keys', async () => {
    // Sessions and links lapse.
    vi.setSystemTime(takenAt);
    onTestFinished(vi.useRealTimers);
    const statusOf = async (name, password?) =>
      (await new Browser().signIn(`${name}@example.test`, password)).status;
    expect(await new Browser(new Map(cookies)).isSignedIn()).toBe(true);
    expect([await statusOf('cleo'), await statusOf('cleo', 'not her password')]).toEqual([200, 401]);
    expect(await statusOf('otto')).not.toBe(200);
    const token = invitation.split('/').pop();
    await new Browser().post('/api/auth/reset-password', { token, newPassword: PASSWORD });
    expect(await statusOf('nia')).toBe(200);
    expect(await ask(keys.agent, 'POST /agent/claim')).toEqual({ task: null });
    expect((await send(keys.admin, ...keyedWrite)).headers.get('idempotent-replayed')).toBe('true');
  });

  test('has the scores that its ledger gives', async () => {
    await useCases.rebuildScores(ada, { datasetId });
    await expectAnswers(recorded.filter(({ route }) => scoreRoutes(datasetId).includes(route)));
  });

  test('finishes the runs that were under way, and takes new work', async () => {
    const { db } = services;
    const unfinished = await db.run.findMany({
      where: { parentId: null, state: { in: ['queued', 'running'] } },
    });
    const failedBefore = (await db.run.findMany({ where: { state: 'failed' } })).map(({ id }) => id);
    const worker = runWorker(services);
    onTestFinished(worker.stop);
    const [route] = keyedWrite;
    const { version: edit } = await ask(keys.admin, route, { value: '62' });
    await ask(keys.admin, `POST /tables/${tableId}/changesets/${edit}/undo`);
    expect(await ask(keys.admin, route.replace('PUT', 'GET'))).toMatchObject({
      value: '61',
      version: edit + 1,
    });
    await settle(services);
    expect(new Set(unfinished.map(({ state }) => state))).toEqual(new Set(['queued', 'running']));
    for (const { id, kind, tableId } of unfinished) {
      // A choice of rows that succeeded is cleared away by the next, which then stands for it.
      const where = { kind, tableId, id: kind === 'sample' ? { gte: id } : id };
      expect(await db.run.findFirst({ where, orderBy: { id: 'asc' } })).toMatchObject({ state: 'succeeded' });
    }
    const failed = { id: { notIn: failedBefore }, parentId: null, state: 'failed' };
    expect(await db.run.findMany({ where: failed })).toEqual([]);
    await worker.stop();
    // Its columns take the next ids.
    expect(await (await importRows(ada, [['town'], ['Derby']])).rows()).toEqual([['Derby']]);
  });
});
