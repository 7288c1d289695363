import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { figure } from '@emend/text/words';
import { inPieces, refuseLargeFile, startingWith, wholeFile } from './byte-source';
import { FileError } from './file-error';
import type { ZipEntry } from './zip';

const GZIP_START = '\x1F\x8B\x08';
const ZIP_START = 'PK\x03\x04';
/** Parts that only a workbook or another office document has. */
const DOCUMENT_PART = /^(\[Content_Types\]\.xml|mimetype|_rels[\\/]\.rels)$|(^|[\\/])workbook\.(xml|bin)$/i;
/** What macOS and Windows add to a folder. */
const LITTER = /(^|\/)(__MACOSX\/|\.[^/]*$|Thumbs\.db$|desktop\.ini$)/;
const TABLE_NAME = /\.([ct]sv|xls[bxm]?|ods|jsonl?|ndjson|parquet)$/i;

interface NamedFile {
  name: string;
  bytes: AsyncIterable<Uint8Array>;
  /** If it is known. */
  size?: number;
}

/** The file in a gzip or in a ZIP archive of one table. Any other file is given as it is. */
export async function unpack({ name, bytes, size }: NamedFile): Promise<NamedFile> {
  const pieces = inPieces(bytes);
  const { value: sample = new Uint8Array() } = await pieces.next();
  const all = startingWith(sample, pieces);
  const start = String.fromCharCode(...sample.subarray(0, ZIP_START.length));
  if (start.startsWith(GZIP_START)) return { name: name.replace(/\.gz(ip)?$/i, ''), bytes: gunzipped(all) };
  return start === ZIP_START ? fromZip(name, await wholeFile(all, size)) : { name, bytes: all, size };
}

async function* gunzipped(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    // A fault at either end comes out of the loop, so the callback has nothing to do.
    yield* inPieces(
      pipeline(bytes, createGunzip({ chunkSize: 2 ** 18 }), () => {}),
      UNPACKED,
    );
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged() : error;
  }
}

async function fromZip(name: string, archive: Buffer): Promise<NamedFile> {
  const { unzipped, zipEntries } = await import('./zip');
  const entries = await zipEntries(archive).catch(() => {
    // Under any other name it is more likely a workbook, whose reader will say so.
    if (/\.zip$/i.test(name)) throw damaged();
  });
  if (!entries || entries.some(({ filename }) => DOCUMENT_PART.test(filename))) {
    return { name, bytes: startingWith(archive), size: archive.length };
  }
  const entry = onlyTable(entries);
  if (entry.encrypted) throw new FileError('The archive is protected by a password. Unpack it first.');
  refuseLargeFile(entry.uncompressedSize, UNPACKED);
  async function* bytes() {
    try {
      yield* unzipped(entry);
    } catch {
      throw damaged();
    }
  }
  return { name: entry.filename, bytes: bytes(), size: entry.uncompressedSize };
}

/** Notes and licences often come with a table, but a text file may be a table too. */
function onlyTable(entries: readonly ZipEntry[]): ZipEntry {
  const files = entries.filter(({ filename }) => !LITTER.test(filename));
  const tables = files.length > 1 ? files.filter(({ filename }) => TABLE_NAME.test(filename)) : files;
  const mayBeTable = ({ filename }: ZipEntry) =>
    /\.(txt|dat|tab)$/i.test(filename) && !/readme|licen[cs]e/i.test(filename);
  if (files.length === 0) throw new FileError('The archive is empty.');
  if (tables.length === 1 && (files.length === 1 || !files.some(mayBeTable))) return tables[0];
  throw new FileError(
    `The archive holds ${figure(files.length)} files, and not just one table. Unpack it, and choose one.`,
  );
}

const UNPACKED = 'Once unpacked, the file';

const damaged = () => new FileError('The archive is damaged or cut off. Download or pack it again.');
