import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runMigrations } from 'bullmq';
import type pg from 'pg';
import { inTransaction } from './connect';
import { withMigrationLock } from './migration-lock';
import { rootFolder } from './root-folder';

export const migrationsFolder = join(rootFolder, 'prisma/migrations');

/** The table is that of `prisma migrate`, so that either tool can follow the other. */
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id                  varchar(36) PRIMARY KEY,
    checksum            varchar(64) NOT NULL,
    finished_at         timestamptz,
    migration_name      varchar(255) NOT NULL,
    logs                text,
    rolled_back_at      timestamptz,
    started_at          timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/**
 * Brings Emend's tables and the queue's up to date, and returns the names of the migrations that it applied.
 * Each applies whole or not at all, and callers that arrive together take turns.
 */
export async function migrate(url: string, folder = migrationsFolder): Promise<string[]> {
  const migrations = await readMigrations(folder);
  return withMigrationLock(url, 'exclusive', async (client) => {
    await refuseUnlessUtf8(client);
    const applied = await applyPending(client, migrations);
    await runMigrations(client);
    return applied;
  });
}

/** Rejects unless the database has exactly this version's migrations. It changes nothing. */
export async function checkMigrated(url: string, folder = migrationsFolder): Promise<void> {
  const migrations = await readMigrations(folder);
  const pending = await withMigrationLock(url, 'shared', async (client) => {
    await refuseUnlessUtf8(client);
    const { rows } = await client.query(`SELECT to_regclass('_prisma_migrations') AS history`);
    return rows[0].history ? findPending(client, migrations) : migrations;
  });
  if (pending.length > 0) {
    throw new Error(
      'The database is not ready for this version of Emend. First run this version’s "emend serve" or "emend migrate" on it.',
    );
  }
}

/** In any other encoding, some text would be refused, or counted and cut by its bytes. */
export async function refuseUnlessUtf8(client: pg.Client): Promise<void> {
  const { rows } = await client.query('SELECT current_database() AS name, getdatabaseencoding() AS encoding');
  const [{ name, encoding }] = rows;
  if (encoding === 'UTF8') return;
  throw new Error(
    `The database “${name}” has the encoding ${encoding}, and Emend needs UTF8. Make another with: CREATE DATABASE emend ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0`,
  );
}

/** In `schema`, or else the one that is first on the search path. The caller holds the lock. */
export async function applyPending(
  client: pg.Client,
  migrations: Migration[],
  schema?: string,
): Promise<string[]> {
  const readHistory = () => client.query(CREATE_HISTORY).then(() => findPending(client, migrations));
  const pending = await inTransaction(client, readHistory, { schema });
  for (const migration of pending) {
    await inTransaction(client, () => apply(client, migration), { schema }).catch((cause) => {
      throw new Error(`Migration ${migration.name} failed and changed nothing: ${cause.message}`, { cause });
    });
  }
  return pending.map(({ name }) => name);
}

export async function readMigrations(folder = migrationsFolder): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  return Promise.all(
    names.sort().map(async (name) => {
      // Git may check the same file out with either line ending.
      const sql = (await readFile(join(folder, name, 'migration.sql'), 'utf8')).replaceAll('\r\n', '\n');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    }),
  );
}

export async function findPending(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: history } = await client.query<{ name: string; checksum: string; finished: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
  );
  for (const { name, checksum, finished } of history) {
    const migration = migrations.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new Error(`The database has migration ${name}, which this version of Emend lacks. Update Emend.`);
    }
    if (!finished) {
      throw new Error(`Migration ${name} was left unfinished. Settle it with "prisma migrate resolve".`);
    }
    if (migration.checksum !== checksum) {
      throw new Error(`Migration ${name} was edited after it was applied. Restore it and add a new one.`);
    }
  }
  return migrations.filter(({ name }) => !history.some((applied) => applied.name === name));
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration) {
  await client.query(sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), name, checksum],
  );
}
