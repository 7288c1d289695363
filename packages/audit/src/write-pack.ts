import { createHash, type Hash } from 'node:crypto';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { asBytes, csvBytes, type SetAsideRow } from '@emend/formats';
import type { Table } from '@emend/table';
import {
  type Action,
  type Change,
  ENTRY,
  entriesOfLayout,
  FORMAT,
  formatOf,
  LAYOUTS,
  type Layout,
  type Manifest,
  type Original,
  originalEntry,
  readme,
  rowsEntry,
} from './format';
import { changePrinter } from './print-change';
import { type Entry, writeZip } from './zip';

export interface ReleasedTable {
  readonly table: Table;
  readonly setAside: readonly SetAsideRow[];
}

export interface PackContents {
  readonly release: Manifest['release'];
  readonly originals: readonly (Original & {
    readonly sha256: string;
    bytes(): AsyncIterable<Uint8Array>;
    /** The table's number for each row of the file. */
    rows(): Promise<Iterable<number>>;
  })[];
  readonly actions: readonly Action[];
  readonly layouts: readonly Layout[];
  /** By name, each entry that the layouts name. */
  readonly parts: ReadonlyMap<string, () => Promise<Uint8Array>>;
  /** They can be worked out while the entries before them are written. */
  changes(): Promise<Iterable<Change>>;
  readonly released: ReleasedTable;
}

const jsonLine = (json: object) => `${JSON.stringify(json)}\n`;

const newHash = (): Hash => createHash('sha256');

export async function sha256(
  chunks: AsyncIterable<Uint8Array> | Iterable<string | Uint8Array>,
): Promise<string> {
  const hash = newHash();
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export const exactCsv = ({ table, setAside }: ReleasedTable) => csvBytes(table, { setAside });

/** The SHA-256 of each action's layout, and then its lines among the changes. */
export class ActionHashes {
  private readonly hashes = new Map<number, Hash>();

  add(version: number, line: string | Uint8Array): void {
    this.hashes.set(version, (this.hashes.get(version) ?? newHash()).update(line));
  }

  addLayout(layout: Layout, hashes: ReadonlyMap<string, string>): void {
    this.add(layout.version, jsonLine(layout));
    for (const name of entriesOfLayout(layout)) this.add(layout.version, `${hashes.get(name)}\n`);
  }

  of = (version: number): string => (this.hashes.get(version) ?? newHash()).digest('hex');
}

function* lines<Item>(items: Iterable<Item>, lineOf: (item: Item) => string): Generator<string> {
  for (const item of items) yield lineOf(item);
}

const CHUNK_BYTES = 1024 ** 2;
const MOST_BYTES_PER_UNIT = 3;

/** Each action's lines are hashed by themselves too. */
async function* changeLines(changes: Iterable<Change>, hashes: ActionHashes): AsyncGenerator<Uint8Array> {
  const print = changePrinter();
  let chunk = Buffer.alloc(0);
  let [version, hashed, length] = [0, 0, 0];
  function hashSoFar() {
    if (hashed < length) hashes.add(version, chunk.subarray(hashed, length));
    hashed = length;
  }
  for (const change of changes) {
    const { start, end } = print(change);
    const room = MOST_BYTES_PER_UNIT * start.length + end.length;
    const isFull = length + room > chunk.length;
    if (isFull || version !== change.version) hashSoFar();
    if (isFull) {
      if (length > 0) yield chunk.subarray(0, length);
      [chunk, hashed, length] = [Buffer.allocUnsafe(Math.max(CHUNK_BYTES, room)), 0, 0];
      // A worker has its lease to renew.
      await setImmediate();
    }
    length += chunk.write(start, length);
    chunk.set(end, length);
    length += end.length;
    version = change.version;
  }
  hashSoFar();
  if (length > 0) yield chunk.subarray(0, length);
}

function manifestOf({ release, originals, actions }: PackContents): Manifest {
  return {
    format: FORMAT,
    formatVersion: formatOf(actions, originals),
    release,
    originals: originals.map(({ version, name, settings, columns, buildsOn }) => ({
      version,
      name,
      settings,
      columns,
      buildsOn,
    })),
  };
}

/** Each must be read to its end before the next is asked for. */
async function* entriesOf(contents: PackContents): AsyncGenerator<Entry & { sha256?: string }> {
  const changes = contents.changes();
  // A failure is thrown where they are awaited, unless the reader has left by then.
  changes.catch(() => {});
  yield { name: ENTRY.readme, bytes: asBytes([readme(formatOf(contents.actions, contents.originals))]) };
  yield { name: ENTRY.manifest, bytes: asBytes([`${JSON.stringify(manifestOf(contents), null, 2)}\n`]) };
  for (const original of contents.originals) {
    yield { name: originalEntry(original), bytes: original.bytes(), sha256: original.sha256 };
    yield { name: rowsEntry(original), bytes: asBytes(lines(await original.rows(), (row) => `${row}\n`)) };
  }
  const hashes = new ActionHashes();
  const partHashes = new Map<string, string>();
  for (const [name, read] of contents.parts) {
    const bytes = await read();
    partHashes.set(name, await sha256([bytes]));
    yield { name, bytes: Readable.from([bytes]) };
  }
  for (const layout of contents.layouts) hashes.addLayout(layout, partHashes);
  if (contents.layouts.length > 0) yield { name: LAYOUTS, bytes: asBytes(lines(contents.layouts, jsonLine)) };
  const actionLine = (action: Action) => jsonLine({ ...action, changesSha256: hashes.of(action.version) });
  yield { name: ENTRY.changes, bytes: changeLines(await changes, hashes) };
  yield { name: ENTRY.history, bytes: asBytes(lines(contents.actions, actionLine)) };
  yield { name: ENTRY.released, bytes: exactCsv(contents.released) };
}

/** As `sha256sum` writes them, so that it can check them too. */
const hashLines = (hashes: ReadonlyMap<string, string>): string[] =>
  [...hashes].map(([name, hash]) => `${hash}  ${name}\n`);

/** The SHA-256 of the released table, and the pack's fingerprint, with no ZIP made and no original read. */
export async function hashPack(contents: PackContents): Promise<{ sha256: string; fingerprint: string }> {
  const hashes = new Map<string, string>();
  for await (const entry of entriesOf(contents)) {
    hashes.set(entry.name, entry.sha256 ?? (await sha256(entry.bytes)));
  }
  return { sha256: hashes.get(ENTRY.released) as string, fingerprint: await sha256(hashLines(hashes)) };
}

async function* withHashes(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
  const hashes = new Map<string, string>();
  async function* hashed({ name, bytes }: Entry) {
    const hash = newHash();
    for await (const chunk of bytes) {
      hash.update(chunk);
      yield chunk;
    }
    hashes.set(name, hash.digest('hex'));
  }
  for await (const entry of entries) yield { name: entry.name, bytes: hashed(entry) };
  yield { name: ENTRY.hashes, bytes: asBytes(hashLines(hashes)) };
}

/** The pack as a ZIP, made as it is read. */
export const writePack = (contents: PackContents): AsyncIterable<Uint8Array> =>
  writeZip(withHashes(entriesOf(contents)), new Date(contents.release.at));
