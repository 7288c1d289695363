import { existsSync } from 'node:fs';
import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { withConnection } from '@emend/database';
import { createTestDatabase } from '@emend/database/testing';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from './config';
import type { Mode } from './modes';
import { serve } from './serve';
import { listen, scratchFolder } from './testing/scratch';
import { updateDatabase } from './update-database';
import { work } from './work';

const freePort = async () => String(await getPort({ host: '127.0.0.1' }));

async function launch(env = {}, { quirk = '', prepare = async (_: AbortSignal) => {}, run = serve } = {}) {
  const notes = await scratchFolder();
  const config = readConfig({ PORT: await freePort(), EMEND_DATA_DIR: 'data', NOTES: notes, ...env }, notes);
  const standIn = { cwd: join(import.meta.dirname, 'testing'), graceMs: 500 };
  const mode: Mode = {
    nodeEnv: 'production',
    prepare,
    programs: () => ({
      web: { ...standIn, name: 'The web app', args: ['stand-in.js', 'web'] },
      worker: { ...standIn, name: 'The worker', args: ['stand-in.js', 'worker', quirk] },
    }),
  };
  const lines: string[] = [];
  const controller = new AbortController();
  const done = run(config, mode, { signal: controller.signal, report: (line) => lines.push(line) });
  const settled = done.catch(() => {});
  onTestFinished(() => {
    controller.abort();
    return settled;
  });
  const noteOf = async (role: string) => JSON.parse(await readFile(join(notes, role), 'utf8'));
  return {
    config,
    done,
    lines,
    noteOf,
    stop() {
      controller.abort();
      return done;
    },
    async ready() {
      await expect.poll(() => lines.join('\n')).toContain(`Emend is ready at ${config.url}`);
      return { web: await noteOf('web'), worker: await noteOf('worker') };
    },
  };
}

async function externalDatabase() {
  const { url, drop } = await createTestDatabase({ empty: true });
  onTestFinished(drop);
  return url;
}

const query = (url: string, sql: string) =>
  withConnection(url, async (client) => (await client.query(sql)).rows);
const postgresPidFile = (dataFolder: string) => join(dataFolder, 'postgres', 'data', 'postmaster.pid');

function expectGone(...programs: { pid: number }[]) {
  for (const { pid } of programs) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
}

test('stops everything, and comes back with the same data and secret', async () => {
  const first = await launch({ HOSTNAME: 'build-box', REDIS_URL: '' });
  const { web, worker } = await first.ready();
  expect(web.env).toMatchObject({ HOSTNAME: '127.0.0.1', EMEND_URL: first.config.url });
  expect(worker.env).not.toHaveProperty('REDIS_URL');
  await query(worker.env.DATABASE_URL, 'CREATE TABLE kept AS SELECT count(*)::int AS jobs FROM bullmq.job');
  await first.stop();

  const { dataFolder } = first.config;
  expectGone(web, worker);
  expect(existsSync(postgresPidFile(dataFolder))).toBe(false);
  expect((await stat(join(dataFolder, 'secret'))).mode & 0o777).toBe(0o600);

  const again = (await (await launch({ EMEND_DATA_DIR: dataFolder })).ready()).web;
  expect(again.env.EMEND_SECRET).toMatch(/^\w{64}$/);
  expect(again.env.EMEND_SECRET).toBe(web.env.EMEND_SECRET);
  expect(await query(again.env.DATABASE_URL, 'TABLE kept')).toEqual([{ jobs: 0 }]);
});

test('migrates the database at DATABASE_URL, and starts none of its own', async () => {
  const DATABASE_URL = await externalDatabase();
  const emend = await launch({ DATABASE_URL });
  expect((await emend.ready()).web.env.DATABASE_URL).toBe(DATABASE_URL);
  expect(await query(DATABASE_URL, 'TABLE bullmq.job')).toEqual([]);
  expect(existsSync(join(emend.config.dataFolder, 'postgres'))).toBe(false);
});

test('reports a program that dies, and stops the rest', async () => {
  const emend = await launch();
  const { web, worker } = await emend.ready();
  process.kill(worker.pid, 'SIGKILL');
  await expect(emend.done).rejects.toThrow('The worker was ended by SIGKILL');
  expectGone(web);
  expect(existsSync(postgresPidFile(emend.config.dataFolder))).toBe(false);
});

test('reports a program that fails while starting, and never says that it is ready', async () => {
  const emend = await launch({ DATABASE_URL: await externalDatabase() }, { quirk: 'crashes' });
  await expect(emend.done).rejects.toThrow('The worker stopped with exit code 3');
  expect(emend.lines.join()).not.toContain('ready');
});

test('reports the death of its database, and stops the rest', async () => {
  const emend = await launch();
  const { web, worker } = await emend.ready();
  process.kill(
    Number.parseInt(await readFile(postgresPidFile(emend.config.dataFolder), 'utf8'), 10),
    'SIGQUIT',
  );
  await expect(emend.done).rejects.toThrow('Postgres stopped unexpectedly');
  expectGone(web, worker);
});

test('kills a program that will not stop', async () => {
  const emend = await launch({ DATABASE_URL: await externalDatabase() }, { quirk: 'stubborn' });
  const { worker } = await emend.ready();
  await emend.stop();
  expectGone(worker);
});

test('stops quietly during the build', async () => {
  let building = false;
  const prepare = (signal: AbortSignal) =>
    new Promise<void>((_, reject) => {
      building = true;
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  const emend = await launch({}, { prepare });
  await expect.poll(() => building).toBe(true);
  await emend.stop();
  expect(emend.lines).toEqual(['Stopping.']);
  expect(existsSync(join(emend.config.dataFolder, 'lock'))).toBe(false);
});

test('turns a second launcher away from the data folder, and leaves the first running', async () => {
  const first = await launch();
  const { web } = await first.ready();
  const second = await launch({ EMEND_DATA_DIR: first.config.dataFolder });
  await expect(second.done).rejects.toThrow('already running on the data folder');
  expect(await query(web.env.DATABASE_URL, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
  await first.stop();
});

test('stops when its data folder is removed', async () => {
  const emend = await launch({ DATABASE_URL: await externalDatabase() });
  await emend.ready();
  await rm(emend.config.dataFolder, { recursive: true });
  await expect(emend.done).rejects.toThrow('was removed');
});

test('names a data folder that cannot be made', async () => {
  const file = join(await scratchFolder(), 'file');
  await writeFile(file, '');
  await expect((await launch({ EMEND_DATA_DIR: file })).done).rejects.toThrow(`Cannot use ${file}`);
});

test('names a port that is taken', async () => {
  const PORT = String(await listen(createServer()));
  await expect((await launch({ PORT })).done).rejects.toThrow(`Port ${PORT} is in use`);
});

test.each([
  ['DATABASE_URL', 'postgresql'],
  ['REDIS_URL', 'redis'],
])('names an unreachable %s, but not its password', async (variable, protocol) => {
  const address = `127.0.0.1:${await freePort()}`;
  const emend = await launch({ [variable]: `${protocol}://me:hush@${address}` });
  const { message } = await emend.done.catch((error) => error);
  expect(message).toContain(`at ${variable}: connect ECONNREFUSED ${address}`);
  expect(message).not.toContain('hush');
});

test('one more worker joins the Emend on its data folder, and stops when that does', async () => {
  const emend = await launch();
  const { worker: first } = await emend.ready();
  const added = await launch({ EMEND_DATA_DIR: emend.config.dataFolder }, { run: work });
  await expect
    .poll(() => added.noteOf('worker'))
    .toMatchObject({ env: { DATABASE_URL: first.env.DATABASE_URL } });
  await expect(added.noteOf('web')).rejects.toThrow('ENOENT');
  await emend.stop();
  await expect(added.done).rejects.toThrow('has stopped, so this worker has too');
  expectGone(await added.noteOf('worker'));
});

test('one more worker needs an installation, and never makes or migrates one', async () => {
  const alone = await launch({}, { run: work });
  await expect(alone.done).rejects.toThrow('Start "emend serve" first');
  expect(existsSync(alone.config.dataFolder)).toBe(false);

  const DATABASE_URL = await externalDatabase();
  await expect((await launch({ DATABASE_URL }, { run: work })).done).rejects.toThrow(
    'not ready for this version',
  );
  expect(await query(DATABASE_URL, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
});

test('a database can be migrated alone, and then takes a worker', async () => {
  const DATABASE_URL = await externalDatabase();
  const config = readConfig({ DATABASE_URL }, '.');
  expect(await updateDatabase(config)).toMatch(/^Applied \w+, /);
  expect(await updateDatabase(config)).toBe('The database is up to date.');
  const added = await launch({ DATABASE_URL }, { run: work });
  await expect.poll(() => added.noteOf('worker')).toMatchObject({ env: { DATABASE_URL } });
});
