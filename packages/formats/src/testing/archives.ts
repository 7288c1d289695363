import { buffer } from 'node:stream/consumers';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { unzipped, zipEntries } from '../zip';

export async function zipOf(files: Record<string, string | Uint8Array>, level = 1): Promise<Buffer> {
  const options = { level, dataDescriptor: false, extendedTimestamp: false, useWebWorkers: false };
  const zip = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [name, content] of Object.entries(files))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await zip.close());
}

/** By name, the text of each file in an archive. */
export async function textsIn(archive: Uint8Array): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for (const entry of (await zipEntries(archive)) ?? [])
    texts[entry.filename] = (await buffer(unzipped(entry))).toString();
  return texts;
}
