import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { TextReader, ZipWriter } from '@zip.js/zip.js';
import pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { inTransaction } from '../connect';
import { findPending, type Migration, readMigrations } from '../migrate';
import { withMigrationLock } from '../migration-lock';
import { COPY_SETTINGS, copyTarget, HISTORY, isNamedIn, listTables } from './catalogue';
import { entryOf, FORMAT, MANIFEST, type Manifest } from './manifest';

export interface BackupOptions {
  readonly signal?: AbortSignal;
  /** Where the migrations are. */
  readonly folder?: string;
}

/** Writes the database as it is at one moment, while others go on working in it. The file appears whole or not at all. */
export async function backUp(
  url: string,
  path: string,
  { signal, folder }: BackupOptions = {},
): Promise<Manifest> {
  // Whoever meant to type `restore` would lose the very backup that they need.
  if (existsSync(path)) throw new Error(`${path} already exists. Choose another name.`);
  const migrations = await readMigrations(folder);
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  // It holds everyone's data, and their passwords' hashes.
  const file = await open(draft, 'wx', 0o600);
  try {
    const sink = new WritableStream<Uint8Array>({ write: (bytes) => file.appendFile(bytes) });
    const write = (client: pg.Client) =>
      inTransaction(client, () => writeZip(client, migrations, sink), {
        mode: 'ISOLATION LEVEL REPEATABLE READ READ ONLY',
      });
    // A migration could empty a table under the snapshot, so it has to wait.
    const manifest = await withMigrationLock(url, 'shared', write, signal);
    await file.sync();
    await file.close();
    await rename(draft, path);
    return manifest;
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

async function writeZip(client: pg.Client, migrations: Migration[], sink: WritableStream): Promise<Manifest> {
  await client.query(COPY_SETTINGS);
  const takenAt = new Date().toISOString();
  const found = await listTables(client);
  const pending = found.some(({ name }) => name === HISTORY)
    ? await findPending(client, migrations)
    : migrations;
  const applied = migrations.filter((migration) => !pending.includes(migration));
  if (applied.length === 0)
    throw new Error('This database has none of Emend’s tables, so there is nothing to back up.');

  const zip = new ZipWriter(sink, { useWebWorkers: false });
  const tables = [];
  for (const table of found.filter(({ name }) => isNamedIn(applied, name))) {
    const rows = client.query(copyStreams.to(`COPY ${copyTarget(table)} TO STDOUT`));
    await zip.add(entryOf(table.name), Readable.toWeb(rows) as ReadableStream);
    const counted = await client.query(`SELECT count(*)::float8 FROM ${pg.escapeIdentifier(table.name)}`);
    tables.push({ ...table, rowCount: counted.rows[0].count });
  }
  const { rows: sequences } = await client.query(
    `SELECT relname AS name, pg_sequence_last_value(oid)::text AS value
     FROM pg_class JOIN pg_depend ON objid = oid AND classid = 'pg_class'::regclass
     WHERE relkind = 'S' AND refobjid = ANY ($1::text[]::regclass[])`,
    [tables.map(({ name }) => pg.escapeIdentifier(name))],
  );
  const history = applied.map(({ name, checksum }) => ({ name, checksum }));
  const manifest: Manifest = { format: FORMAT, takenAt, migrations: history, tables, sequences };
  await zip.add(MANIFEST, new TextReader(JSON.stringify(manifest, null, 2)));
  await zip.close();
  return manifest;
}
