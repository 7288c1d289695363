import { existsSync } from 'node:fs';
import { chown, mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { systemFolders } from './binaries';
import { withConnection } from './connect';
import { type LocalPostgresOptions, startLocalPostgres } from './local-postgres';

/** Inside a 0700 parent, as in a private home, and with a name that a shell would mangle. */
async function awkwardFolder() {
  const home = await mkdtemp(join(tmpdir(), 'emend-test-'));
  onTestFinished(() => rm(home, { recursive: true }));
  return join(home, "Zoë's $data folder");
}

async function start(folder: string, options: LocalPostgresOptions = {}) {
  const server = await startLocalPostgres(folder, { durable: false, ...options });
  onTestFinished(server.stop);
  return server;
}

const query = (url: string, sql: string) =>
  withConnection(url, async (client) => (await client.query(sql)).rows);
const pidFile = (folder: string) => join(folder, 'data', 'postmaster.pid');

describe.each([
  ['the first binaries found', {}],
  ['the embedded binaries', { binaryFolders: [] }],
])('with %s', (_, options) => {
  test('keeps its data from one start to the next, whatever is installed meanwhile', async () => {
    const folder = await awkwardFolder();
    const first = await start(folder, options);
    await query(first.url, "CREATE TABLE kept AS SELECT 'yes' AS answer");
    await first.stop();
    await expect(query(first.url, 'SELECT 1')).rejects.toThrow('ECONNREFUSED');

    const second = await start(folder);
    expect(await query(second.url, 'TABLE kept')).toEqual([{ answer: 'yes' }]);
  });

  test('is private, and knows the case of every letter', async () => {
    const folder = await awkwardFolder();
    const { url } = await start(folder, options);
    const settings = `SELECT current_setting('listen_addresses') AS hosts,
      current_setting('unix_socket_directories') AS sockets, lower('ÜЖ') AS lower`;
    expect(await query(url, settings)).toEqual([{ hosts: '127.0.0.1', sockets: '', lower: 'üж' }]);
    await expect(query(url.replace(/:\w+@/, ':wrong@'), 'SELECT 1')).rejects.toThrow('authentication failed');
    expect((await stat(join(folder, 'password'))).mode & 0o777).toBe(0o600);
  });
});

test('takes over a server that was left running, and stops it', async () => {
  const folder = await awkwardFolder();
  const left = await start(folder);
  const taken = await start(folder);
  expect(taken.url).toBe(left.url);
  await taken.stop();
  expect(existsSync(pidFile(folder))).toBe(false);
});

test('reports a server that quits abruptly, and recovers its data', async () => {
  const folder = await awkwardFolder();
  const deaths: Error[] = [];
  const first = await start(folder, { onDeath: (error) => deaths.push(error) });
  await query(first.url, 'CREATE TABLE kept AS SELECT 1 AS n');
  process.kill(Number.parseInt(await readFile(pidFile(folder), 'utf8'), 10), 'SIGQUIT');
  await expect.poll(() => deaths[0]?.message).toContain(join(folder, 'log'));
  await expect.poll(() => existsSync(pidFile(folder))).toBe(false);
  await first.stop();

  expect(await query((await start(folder)).url, 'TABLE kept')).toEqual([{ n: 1 }]);
});

test('starts afresh after an interrupted first start', async () => {
  const folder = await awkwardFolder();
  await mkdir(join(folder, 'unfinished', 'base'), { recursive: true });
  expect(await query((await start(folder)).url, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
});

test('names the version to install when none can open the data', async () => {
  const folder = await awkwardFolder();
  await mkdir(join(folder, 'data'), { recursive: true });
  await writeFile(join(folder, 'data', 'PG_VERSION'), '16\n');
  await expect(start(folder, { binaryFolders: [] })).rejects.toThrow('Install Postgres 16');
});

test("gives Postgres's own reason when it cannot start", async () => {
  const folder = await awkwardFolder();
  await (await start(folder)).stop();
  await writeFile(join(folder, 'data', 'postgresql.auto.conf'), 'no_such_setting = 1\n');
  await expect(start(folder)).rejects.toThrow('no_such_setting');
});

test.runIf(process.getuid?.() === 0)('does not open as root what another account made', async () => {
  const folder = await awkwardFolder();
  await mkdir(join(folder, 'data'), { recursive: true });
  await chown(join(folder, 'data'), 1234, 1234);
  await expect(start(folder)).rejects.toThrow('belongs to user 1234');
});

test('looks only in the folders of EMEND_POSTGRES_PATH, if it is set', () => {
  vi.stubEnv('EMEND_POSTGRES_PATH', ['/opt/pg/bin', '', 'pg/bin'].join(delimiter));
  expect(systemFolders()).toEqual(['/opt/pg/bin', resolve('pg/bin')]);
});
