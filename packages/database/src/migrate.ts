import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runMigrations } from 'bullmq';
import type pg from 'pg';
import { withConnection } from './connect';
import { rootFolder } from './root-folder';

export const migrationsFolder = join(rootFolder, 'prisma/migrations');

/** The lock and the table are those of `prisma migrate`, so that either tool can follow the other. */
export const PRISMA_LOCK = 72707369;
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
  return withConnection(url, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [PRISMA_LOCK]);
    const applied = await applyPending(client, migrations);
    await runMigrations(client);
    return applied;
  });
}

/** Rejects unless the database has exactly this version's migrations. It changes nothing. */
export async function checkMigrated(url: string, folder = migrationsFolder): Promise<void> {
  const migrations = await readMigrations(folder);
  const pending = await withConnection(url, async (client) => {
    await client.query('SELECT pg_advisory_lock_shared($1)', [PRISMA_LOCK]);
    const { rows } = await client.query(`SELECT to_regclass('_prisma_migrations') AS history`);
    return rows[0].history ? findPending(client, migrations) : migrations;
  });
  if (pending.length > 0) {
    throw new Error(
      'The database is not ready for this version of Emend. First run this version’s "emend serve" or "emend migrate" on it.',
    );
  }
}

/** In the schema that is first on the search path. The caller holds the lock. */
export async function applyPending(client: pg.Client, migrations: Migration[]): Promise<string[]> {
  await client.query(CREATE_HISTORY);
  const pending = await findPending(client, migrations);
  for (const migration of pending) await apply(client, migration);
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
  try {
    await client.query('BEGIN');
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), name, checksum],
    );
    await client.query('COMMIT');
  } catch (cause) {
    throw new Error(`Migration ${name} failed and changed nothing: ${(cause as Error).message}`, { cause });
  }
}
