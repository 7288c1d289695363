import { Duplex, Readable } from 'node:stream';
import { createDeflateRaw } from 'node:zlib';
import { piped } from '@emend/formats/lean';
import { Mismatch } from './mismatch';

export interface Entry {
  readonly name: string;
  readonly bytes: AsyncIterable<Uint8Array>;
}

/** By name, a way to read each entry, as often as need be. */
export type Archive = ReadonlyMap<string, () => AsyncIterable<Uint8Array>>;

/** Loaded late, as few processes that import this package ever make or open a pack. */
const library = () => import('@zip.js/zip.js');

/** Four times as quick as the usual level, for a pack that is a fifth larger. */
const LEVEL = 1;
const CHUNK_BYTES = 256 * 1024;

/** The web's `CompressionStream` has one level, and for any other zip.js would deflate on this thread. */
class ZlibStream {
  readonly readable: ReadableStream;
  readonly writable: WritableStream;

  constructor(_format = '', { level }: { level?: number } = {}) {
    const { readable, writable } = Duplex.toWeb(createDeflateRaw({ level, chunkSize: CHUNK_BYTES }));
    [this.readable, this.writable] = [readable as ReadableStream, writable];
  }
}

/** Entries are taken one at a time, each to its end. */
export const writeZip = (entries: AsyncIterable<Entry>, lastModDate: Date): AsyncIterable<Uint8Array> =>
  piped(async (sink) => {
    const { configure, ZipWriter } = await library();
    configure({ CompressionStreamFallback: ZlibStream });
    const zip = new ZipWriter(sink, { lastModDate, level: LEVEL, useWebWorkers: false });
    for await (const { name, bytes } of entries) {
      await zip.add(name, Readable.toWeb(Readable.from(bytes, { objectMode: false })) as ReadableStream);
    }
    await zip.close();
  });

/** Refuses a ZIP in which another tool could find other contents, such as one with two entries of one name. */
export async function openZip(file: Blob): Promise<Archive> {
  const { BlobReader, ZipReader } = await library();
  const zip = new ZipReader(new BlobReader(file), { strictness: 'strict', useWebWorkers: false });
  const entries = await zip.getEntries().catch((error) => {
    throw new Mismatch(`This is not a whole ZIP file: it may be cut off or damaged (${reasonOf(error)}).`);
  });
  const archive = new Map<string, () => AsyncIterable<Uint8Array>>();
  for (const entry of entries) {
    if (entry.directory) continue;
    archive.set(entry.filename, async function* () {
      try {
        yield* piped((sink) => entry.getData(sink));
      } catch (error) {
        throw new Mismatch(`${entry.filename} cannot be unpacked (${reasonOf(error)}).`);
      }
    });
  }
  return archive;
}

function reasonOf(error: unknown): string {
  const { message, reason } = error as Error & { reason?: string };
  return [message, reason].filter(Boolean).join(': ');
}
