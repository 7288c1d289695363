import { openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { backUp, openBackup, restore } from '../backup';
import { HISTORY, listTables } from '../backup/catalogue';
import { withConnection } from '../connect';
import { createTestDatabase } from './test-database';

/** Backs a database up and restores it into an installation that nobody has signed up to. Gives the copy's address. */
export async function restoredCopy(url: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'emend-test-'));
  const copy = await createTestDatabase();
  onTestFinished(() => Promise.all([copy.drop(), rm(folder, { recursive: true })]));
  await backUp(url, join(folder, 'backup.zip'));
  await restore(copy.url, await openBackup(await openAsBlob(join(folder, 'backup.zip'))));
  return copy.url;
}

const STRUCTURE = {
  schemas: `SELECT nspname FROM pg_namespace WHERE nspname NOT LIKE 'pg_%'`,
  constraints: `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace`,
  indexes: `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'`,
  triggers: 'SELECT pg_get_triggerdef(oid), tgenabled FROM pg_trigger WHERE NOT tgisinternal',
  sequences: `SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'public'`,
};

/** Every table's rows as text, and what is built around them. */
export const readEverything = (url: string) =>
  withConnection(url, async (client) => {
    const tables = (await listTables(client)).map(({ name }) => [
      name,
      name === HISTORY ? `SELECT migration_name, checksum FROM ${name}` : `TABLE "${name}"`,
    ]);
    const all: Record<string, string[]> = {};
    for (const [name, sql] of [...Object.entries(STRUCTURE), ...tables]) {
      const { rows } = await client.query(`SELECT whole::text FROM (${sql}) whole ORDER BY 1`);
      all[name] = rows.map(({ whole }) => whole);
    }
    return all;
  });
