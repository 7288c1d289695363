import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { ENTRY } from '../format';
import { openZip, writeZip } from '../zip';

export const sha256Of = (bytes: string | Uint8Array) => createHash('sha256').update(bytes).digest('hex');

const unpacked = new WeakMap<Uint8Array, Record<string, Buffer>>();

export async function unpack(pack: Uint8Array): Promise<Record<string, Buffer>> {
  if (unpacked.has(pack)) return { ...unpacked.get(pack) };
  const entries: Record<string, Buffer> = {};
  for (const [name, read] of await openZip(new Blob([pack]))) entries[name] = await buffer(read());
  unpacked.set(pack, entries);
  return { ...entries };
}

export const jsonLines = (bytes: Buffer | string) =>
  `${bytes}`
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** For `alterPack`: edits an entry's lines as objects, in place. */
export const editLines = (edit: (lines: ReturnType<typeof jsonLines>) => unknown) => (text: string) => {
  const lines = jsonLines(text);
  edit(lines);
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
};

/**
 * The pack with these entries edited or added, or with null, taken out. Unless `keepHashes` is set, the list of
 * hashes is made to fit, as a careful forger would.
 */
export async function alterPack(
  pack: Uint8Array,
  edits: Record<string, ((text: string) => string) | null>,
  { keepHashes = false } = {},
): Promise<Buffer> {
  const entries = await unpack(pack);
  for (const [name, edit] of Object.entries(edits)) {
    const [before, after] = [`${entries[name] ?? ''}`, edit?.(`${entries[name] ?? ''}`)];
    if (after === before) throw new Error(`The edit leaves ${name} as it was`);
    if (after === undefined) delete entries[name];
    else entries[name] = Buffer.from(after);
  }
  if (!keepHashes) {
    const listed = Object.entries(entries).filter(([name]) => name !== ENTRY.hashes);
    entries[ENTRY.hashes] = Buffer.from(
      listed.map(([name, bytes]) => `${sha256Of(bytes)}  ${name}\n`).join(''),
    );
  }
  const list = Object.entries(entries).map(([name, bytes]) => ({ name, bytes: Readable.from([bytes]) }));
  return buffer(writeZip(Readable.from(list), new Date()));
}
