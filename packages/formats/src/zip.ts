import { type FileEntry, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { piped } from './piped';

const MAX_ENTRIES = 10_000;

export type ZipEntry = FileEntry;

/** The files in a ZIP archive, or nothing if they are too many. Throws if it is damaged or cut off. */
export async function zipEntries(file: Uint8Array): Promise<ZipEntry[] | undefined> {
  // Some writers of workbooks leave other sizes or flags before an entry than in the index.
  const options = { checkCrc32: true, checkLocalDirectory: false, useWebWorkers: false };
  const entries: ZipEntry[] = [];
  let count = 0;
  for await (const entry of new ZipReader(new Uint8ArrayReader(file), options).getEntriesGenerator()) {
    if (++count > MAX_ENTRIES) return undefined;
    if (!entry.directory) entries.push(entry);
  }
  return entries;
}

/** Throws at the first byte past the size that the entry declares, and at the end if its checksum is wrong. */
export const unzipped = (entry: ZipEntry): AsyncGenerator<Uint8Array> => piped((sink) => entry.getData(sink));
