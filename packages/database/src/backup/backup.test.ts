import { openAsBlob } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BlobReader, BlobWriter, TextReader, TextWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { withConnection } from '../connect';
import { migrate } from '../migrate';
import { createTestDatabase } from '../testing';
import { readEverything } from '../testing/backups';
import { backUp, openBackup, restore } from '.';
import { MANIFEST } from './manifest';

const MIGRATIONS = [
  `CREATE TYPE "Mood" AS ENUM ('calm');
   CREATE TABLE "User" (id serial PRIMARY KEY, name text, moods "Mood"[]);
   CREATE TABLE "Note" (author int REFERENCES "User", bytes bytea, at timestamp(3), share float8, more jsonb);`,
  `ALTER TYPE "Mood" ADD VALUE 'cross';`,
  `ALTER TABLE "User" ADD shout text; UPDATE "User" SET shout = upper(name);`,
];

const root = await mkdtemp(join(tmpdir(), 'emend-test-'));
const query = (url: string, sql: string, values?: unknown[]) =>
  withConnection(url, async (client) => (await client.query(sql, values)).rows);

async function version(name: string, migrations: string[]) {
  for (const [place, sql] of migrations.entries()) {
    await mkdir(join(root, name, `${place}_step`), { recursive: true });
    await writeFile(join(root, name, `${place}_step`, 'migration.sql'), sql);
  }
  return join(root, name);
}
const older = await version('older', MIGRATIONS.slice(0, 1));
const folder = await version('same', MIGRATIONS.slice(0, 2));
const newer = await version('newer', MIGRATIONS);
const forked = await version('forked', [MIGRATIONS[0], 'SELECT 1']);

async function database(migrations?: string) {
  const { url, drop } = await createTestDatabase({ empty: true });
  onTestFinished(drop);
  if (migrations) await migrate(url, migrations);
  return url;
}

const source = await createTestDatabase({ empty: true });
afterAll(() => Promise.all([source.drop(), rm(root, { recursive: true })]));
await migrate(source.url, folder);
await query(source.url, `INSERT INTO "User" (name, moods) SELECT unnest($1::text[]), '{calm,cross}'`, [
  ['ada', '', null, '\\N', '\\.', 'a\tb\r\n\\.\nc', 'é😀\u0001'],
]);
await query(
  source.url,
  `INSERT INTO "Note" SELECT 1, sha512(n::text::bytea), '2031-02-03 04:05:06.789', 0.1::float8 * n, '{"a": "\\n"}'
   FROM generate_series(1, 3000) n`,
);
const path = join(root, 'backup.zip');
await backUp(source.url, path, { folder });
const file = await openAsBlob(path);
const bytes = await readFile(path);

const restoreFile = async (url: string, blob = file, migrations = folder) =>
  restore(url, await openBackup(blob, migrations));

/** A whole ZIP again, with one entry changed or, for null, left out. */
async function rezipped(name: string, change: (text: string) => string | null) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const entry of await new ZipReader(new BlobReader(file)).getEntries()) {
    const text = await entry.getData(new TextWriter());
    const changed = entry.filename === name ? change(text) : text;
    if (changed !== null) await zip.add(entry.filename, new TextReader(changed));
  }
  return zip.close();
}

test.each([
  ['no tables', undefined],
  ['tables but no accounts', folder],
  ['an older version’s empty tables', older],
])('a database with %s becomes the same as the one that was backed up', async (_, migrations) => {
  const url = await database(migrations);
  expect(await restoreFile(url)).toEqual([]);
  expect(await readEverything(url)).toEqual(await readEverything(source.url));
  expect(await query(url, 'INSERT INTO "User" DEFAULT VALUES RETURNING id')).toEqual([{ id: 8 }]);
});

test('a backup from an older version is brought up to date, rows and all', async () => {
  const url = await database(newer);
  expect(await restoreFile(url, file, newer)).toEqual(['2_step']);
  expect(await query(url, 'SELECT shout FROM "User" WHERE id = 1')).toEqual([{ shout: 'ADA' }]);
  expect(await migrate(url, newer)).toEqual([]);
});

test('a backup is of one moment, whatever is written meanwhile, and only of Emend’s tables', async () => {
  const url = await database(folder);
  await query(url, 'CREATE TABLE other (id serial)');
  const { tables } = await withConnection(url, async (writer) => {
    await writer.query(
      `BEGIN; LOCK "User"; INSERT INTO "User" (id) VALUES (1); INSERT INTO "Note" (author) VALUES (1)`,
    );
    const backingUp = backUp(url, join(root, 'busy.zip'), { folder });
    await expect
      .poll(() => query(url, `SELECT FROM pg_locks WHERE relation = '"User"'::regclass AND NOT granted`))
      .toHaveLength(1);
    await writer.query('COMMIT');
    return backingUp;
  });
  expect(tables).toMatchObject([
    { name: 'Note', rowCount: 0 },
    { name: 'User', rowCount: 0 },
  ]);
  await restoreFile(await database(), await openAsBlob(join(root, 'busy.zip')));
});

test('a backup is private, never replaces a file, and leaves nothing if it is stopped or refused', async () => {
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  const before = await readdir(root);
  await expect(backUp(source.url, path, { folder })).rejects.toThrow('already exists');
  const other = join(root, 'other.zip');
  await expect(backUp(await database(), other, { folder })).rejects.toThrow('nothing to back up');
  await expect(backUp(source.url, other, { folder: older })).rejects.toThrow('Update Emend');
  await withConnection(source.url, async (holder) => {
    await holder.query('BEGIN; LOCK "User"');
    const stop = new AbortController();
    const stopped = expect(backUp(source.url, other, { folder, signal: stop.signal })).rejects.toThrow();
    await expect
      .poll(() =>
        query(source.url, `SELECT FROM pg_locks WHERE relation = '"User"'::regclass AND NOT granted`),
      )
      .toHaveLength(1);
    stop.abort();
    await stopped;
  });
  expect(await readdir(root)).toEqual(before);
  expect((await readFile(path)).equals(bytes)).toBe(true);
});

test('a file that cannot be trusted is refused with the cause, and changes nothing', async () => {
  const url = await database(folder);
  const before = await readEverything(url);
  const flipped = (at: number) => new Blob([bytes.with(at, bytes[at] ^ 1)]);
  const [notes, users] = ['tables/Note.copy', 'tables/User.copy'];
  for (const [blob, cause, migrations] of [
    [file, 'newer Emend: it has migration 1_step', older],
    [file, 'migrations differ', forked],
    [
      await rezipped(MANIFEST, (text) => text.replace('"format": 1', '"format": 2')),
      'newer Emend: it has format 2',
    ],
    [file.slice(0, Math.floor(file.size / 2)), 'cut off'],
    [file.slice(0, -30), 'cut off'],
    [new Blob([]), 'not a ZIP'],
    [new Blob(['name,town\n']), 'not a ZIP'],
    [await rezipped(MANIFEST, () => null), 'not a backup of Emend'],
    [await rezipped(MANIFEST, (text) => text.slice(1)), 'cannot be read'],
    [
      await rezipped(MANIFEST, (text) => text.replace('"moods"', '"x\\"; --"')),
      'not those that its migrations make',
    ],
    [await rezipped(users, () => null), 'lacks tables/User.copy'],
    [await rezipped(notes, (text) => text.replace(/.*\n/, '')), 'Note has 2999 rows, and should have 3000'],
    [await rezipped(notes, (text) => `x${text}`), 'Note cannot be loaded'],
    [await rezipped(notes, (text) => `9${text}`), 'foreign key'],
    ...[200, 50_000, 150_000].map((at) => [flipped(at), 'Note cannot be loaded']),
  ]) {
    await expect(restoreFile(url, blob, migrations), cause).rejects.toThrow(cause);
    expect(await readEverything(url)).toEqual(before);
  }
});

test.each([
  [folder, 'INSERT INTO "User" DEFAULT VALUES', 'already has accounts'],
  [folder, 'CREATE TABLE other ()', 'a table called other'],
  [undefined, 'CREATE TABLE "User" ()', 'a table called User'],
  [newer, 'SELECT 1', 'Update Emend'],
])('a database that is not empty is refused, and left as it was (%#)', async (migrations, sql, cause) => {
  const url = await database(migrations);
  await query(url, sql);
  const before = await readEverything(url);
  await expect(restoreFile(url)).rejects.toThrow(cause);
  expect(await readEverything(url)).toEqual(before);
});

test('an account that is made during a restore stops it, and is kept', async () => {
  const url = await database(folder);
  const backup = await openBackup(file, folder);
  const readRows = async (table, sink) => {
    await query(url, 'INSERT INTO "User" DEFAULT VALUES');
    return backup.readRows(table, sink);
  };
  await expect(restore(url, { ...backup, readRows })).rejects.toThrow('already has accounts');
  expect(await query(url, 'TABLE "User"')).toHaveLength(2);
});
