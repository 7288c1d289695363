import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { databaseUrl, withConnection } from './connect';
import { checkMigrated, migrate } from './migrate';
import { createTestDatabase } from './testing';

let url: string;
let folder: string;

beforeEach(async () => {
  const database = await createTestDatabase({ empty: true });
  url = database.url;
  folder = await mkdtemp(join(tmpdir(), 'emend-test-'));
  await writeFile(join(folder, 'migration_lock.toml'), 'provider = "postgresql"\n');
  return () => Promise.all([database.drop(), rm(folder, { recursive: true })]);
});

async function write(name: string, sql: string) {
  await mkdir(join(folder, name), { recursive: true });
  await writeFile(join(folder, name, 'migration.sql'), sql);
}

const query = (sql: string) => withConnection(url, async (client) => (await client.query(sql)).rows);

test('applies each migration once, in order, however many callers there are', async () => {
  await write('2_fill', 'INSERT INTO counts VALUES (1);');
  await write('1_create', 'CREATE TABLE counts (n int);');
  const applied = await Promise.all([migrate(url, folder), migrate(url, folder), migrate(url, folder)]);
  expect(applied.flat()).toEqual(['1_create', '2_fill']);

  await write('3_more', 'UPDATE counts SET n = n + 1;');
  expect(await migrate(url, folder)).toEqual(['3_more']);
  expect(await query('TABLE counts')).toEqual([{ n: 2 }]);
});

test("creates the queue's tables", async () => {
  await migrate(url, folder);
  expect(await query('SELECT count(*)::int AS jobs FROM bullmq.job')).toEqual([{ jobs: 0 }]);
});

test('keeps semicolons in comments and function bodies', async () => {
  await write(
    '1_function',
    '-- one; two\nCREATE FUNCTION f() RETURNS int AS $$ BEGIN RETURN 7; END $$ LANGUAGE plpgsql;',
  );
  await migrate(url, folder);
  expect(await query('SELECT f()')).toEqual([{ f: 7 }]);
});

test('leaves nothing of a migration that fails, so that it can be mended', async () => {
  await write('1_create', 'CREATE TABLE counts (n int); SELECT 1 / 0;');
  await expect(migrate(url, folder)).rejects.toThrow(/1_create failed.*division by zero/);
  await write('1_create', 'CREATE TABLE counts (n int);');
  expect(await migrate(url, folder)).toEqual(['1_create']);
});

test('refuses an edited migration, but not a change of line endings', async () => {
  await write('1_create', 'CREATE TABLE counts (n int);\n');
  await migrate(url, folder);
  await write('1_create', 'CREATE TABLE counts (n int);\r\n');
  expect(await migrate(url, folder)).toEqual([]);
  await write('1_create', 'CREATE TABLE counts (n bigint);\n');
  await expect(migrate(url, folder)).rejects.toThrow('1_create was edited');
});

test('refuses a database from a later version', async () => {
  await write('1_later', 'SELECT 1;');
  await migrate(url, folder);
  await rm(join(folder, '1_later'), { recursive: true });
  await expect(migrate(url, folder)).rejects.toThrow(/1_later.*Update Emend/);
});

test("refuses a migration that Prisma's own command left unfinished", async () => {
  await write('1_create', 'SELECT 1;');
  await migrate(url, folder);
  await query('UPDATE _prisma_migrations SET finished_at = NULL');
  await expect(migrate(url, folder)).rejects.toThrow('1_create was left unfinished');
});

test.each(['LATIN1', 'SQL_ASCII'])('refuses a database in %s, before any migration', async (encoding) => {
  const name = `test_${encoding.toLowerCase()}`;
  await query(`CREATE DATABASE ${name} ENCODING '${encoding}' LOCALE 'C' TEMPLATE template0`);
  const other = databaseUrl(url, name);
  for (const start of [migrate, checkMigrated])
    await expect(start(other)).rejects.toThrow(
      `“${name}” has the encoding ${encoding}, and Emend needs UTF8`,
    );
  const made = await withConnection(other, (client) => client.query('SELECT FROM pg_stat_user_tables'));
  expect(made.rowCount).toBe(0);
  await query(`DROP DATABASE ${name} WITH (FORCE)`);
});
