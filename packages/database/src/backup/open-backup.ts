import { BlobReader, type FileEntry, TextWriter, ZipReader } from '@zip.js/zip.js';
import { type Migration, readMigrations } from '../migrate';
import { entryOf, FORMAT, MANIFEST, type Manifest, manifestSchema } from './manifest';

const MAX_MANIFEST_BYTES = 1024 ** 2;

export interface Backup {
  readonly manifest: Manifest;
  /** All that this version of Emend has. The backup's own are the first of them. */
  readonly migrations: Migration[];
  /** Fails at the end if the rows are not those that were written. */
  readRows(table: string, sink: WritableStream<Uint8Array>): Promise<unknown>;
}

export const damaged = (reason: string) => new Error(`The backup is damaged: ${reason}.`);
const tooNew = (what: string) =>
  new Error(`The backup was made by a newer Emend: it has ${what}. Update Emend, and try again.`);

async function readManifest(entry?: FileEntry): Promise<Manifest> {
  if (!entry) throw new Error(`This is not a backup of Emend: the ZIP has no ${MANIFEST}.`);
  if (entry.uncompressedSize > MAX_MANIFEST_BYTES) throw damaged(`${MANIFEST} is too large`);
  const json = await entry
    .getData(new TextWriter())
    .then(JSON.parse)
    .catch(() => null);
  if (json?.format > FORMAT) throw tooNew(`format ${json.format}`);
  const { data } = manifestSchema.safeParse(json);
  if (!data) throw damaged(`${MANIFEST} cannot be read`);
  return data;
}

function checkMigrations(manifest: Manifest, migrations: Migration[]): void {
  for (const [place, { name, checksum }] of manifest.migrations.entries()) {
    if (!migrations.some((known) => known.name === name)) throw tooNew(`migration ${name}`);
    if (migrations[place]?.checksum !== checksum) {
      throw new Error(
        `The backup was made by an Emend whose migrations differ from this one’s, from ${name} on.`,
      );
    }
  }
}

/** Refuses all that can be told to be wrong with a file before a database is touched. */
export async function openBackup(file: Blob, folder?: string): Promise<Backup> {
  const zip = new ZipReader(new BlobReader(file), { checkCrc32: true, useWebWorkers: false });
  const listed = await zip.getEntries().catch(async () => {
    const startsAsZip = (await file.slice(0, 2).text()) === 'PK';
    throw new Error(
      startsAsZip
        ? 'The backup is cut off or damaged: the ZIP’s index is missing.'
        : 'This is not a backup of Emend: it is not a ZIP file.',
    );
  });
  const entries = new Map(
    listed.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry] as const])),
  );
  const manifest = await readManifest(entries.get(MANIFEST));
  const migrations = await readMigrations(folder);
  checkMigrations(manifest, migrations);
  const entryFor = (table: string) => {
    const entry = entries.get(entryOf(table));
    if (!entry) throw damaged(`it lacks ${entryOf(table)}`);
    return entry;
  };
  for (const { name } of manifest.tables) entryFor(name);
  return { manifest, migrations, readRows: (table, sink) => entryFor(table).getData(sink) };
}
