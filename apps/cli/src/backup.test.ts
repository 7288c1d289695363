import { existsSync } from 'node:fs';
import { migrate, startLocalPostgres, withConnection } from '@emend/database';
import { expect, test, vi } from 'vitest';
import { emend, scratch } from './testing/command';

const names = (url: string) =>
  withConnection(url, async (client) => (await client.query('SELECT name FROM "User"')).rows);
const refusal = (cause: string) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });

test('a running installation is backed up, and restored into a data folder that is then left stopped', async () => {
  const path = scratch();
  const running = await startLocalPostgres(path('old/postgres'), { durable: false });
  try {
    await migrate(running.url);
    const signUp = `INSERT INTO "User" (id, name, email, "updatedAt") VALUES ('1', 'Ada', 'ada@example.com', now())`;
    await withConnection(running.url, (client) => client.query(signUp));
    vi.stubEnv('EMEND_DATA_DIR', path('old'));
    expect(await emend('backup', path('a.zip'))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 database row'),
    });
    expect(await emend('backup', path('nowhere/a.zip'))).toMatchObject(refusal('Cannot write'));

    vi.stubEnv('EMEND_DATA_DIR', path('new'));
    vi.stubEnv('DATABASE_URL', running.url);
    expect(await emend('restore', path('a.zip'))).toMatchObject(refusal('already has accounts'));
    expect(await names(running.url)).toEqual([{ name: 'Ada' }]);
  } finally {
    await running.stop();
  }

  vi.stubEnv('DATABASE_URL', '');
  expect(await emend('restore', path('a.zip'))).toMatchObject({ code: 0, stderr: '' });
  expect(await emend('backup', path('b.zip'))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 database row'),
  });
  expect(['new/lock', 'new/postgres/data/postmaster.pid'].filter((name) => existsSync(path(name)))).toEqual(
    [],
  );
});

test.each([
  ['backup', 'a.zip', 'There is no database in'],
  ['restore', 'dirty.csv', 'not a backup of Emend'],
])('%s %s is refused without making a data folder', async (command, name, cause) => {
  const path = scratch();
  vi.stubEnv('EMEND_DATA_DIR', path('data'));
  expect(await emend(command, path(name))).toMatchObject(refusal(cause));
  expect(existsSync(path('data'))).toBe(false);
});
