import { inPieces, startingWith, withinMemory } from './byte-source';
import { EDITION, formatOfName, type ReadFormat } from './choices';
import { FileError } from './file-error';
import { readCsv } from './read-csv';
import type { Reading, ReadOptions } from './reading';
import type { StoredSettings } from './settings';
import { unpack } from './unpack';

type Reader = (bytes: AsyncIterable<Uint8Array>, options: ReadOptions) => Promise<Reading>;

/** Their libraries are slow to load, and most files need none of them. */
const READERS: Record<ReadFormat, () => Promise<Reader>> = {
  csv: async () => readCsv,
  xlsx: async () => (await import('./xlsx/read-xlsx')).readXlsx,
  jsonl: async () => (await import('./jsonl/read-jsonl')).readJsonl,
  json: async () => (await import('./jsonl/read-jsonl')).readJsonList,
  parquet: async () => (await import('./parquet/read-parquet')).readParquet,
};

export const readerOf = (format: ReadFormat): Promise<Reader> => READERS[format]();

/** A ZIP archive, or the container of older workbooks and of those with a password. */
const OFFICE_STARTS = ['PK\x03\x04', '\xD0\xCF\x11\xE0'];
/** Parquet's signature is plain letters, so the byte that follows it counts too. */
const PARQUET_START = 'PAR1\x15';
/** In any Unicode encoding, once NULs are dropped. */
const JSON_OBJECT = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?\s*\{\s*"/;
const JSON_LIST = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?\s*\[\s*(\{\s*["}]|\]\s*$)/;
/** A bracket, a comment or a code fence. Read as CSV, what follows would be a column of nonsense. */
const MEANT_AS_JSON = /^(\xEF\xBB\xBF)?\s*([[{]|\/[/*]|```)/;

/**
 * Reads a file in any format, and changes no cell. Settings that are not given are worked out from its
 * content and its name. Throws `FileError` rather than misread.
 */
export const readTable = (bytes: AsyncIterable<Uint8Array>, options: ReadOptions = {}): Promise<Reading> =>
  withFile(bytes, options, async (format, pieces, file) => {
    const read = await readerOf(format);
    const reading = await read(pieces, { ...options, ...file });
    return options.isFirstEdition
      ? reading
      : { ...reading, settings: { ...reading.settings, edition: EDITION } };
  });

/** Unpacks a file, tells its format, and closes it after `read`. */
export async function withFile<Result>(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  read: (
    format: ReadFormat,
    pieces: AsyncIterable<Uint8Array>,
    file: { name: string; size?: number },
  ) => Promise<Result>,
): Promise<Result> {
  const {
    name,
    size,
    bytes: unpacked,
  } = await unpack({ name: options.name ?? '', bytes, size: options.size });
  const pieces = inPieces(unpacked);
  let format = options.settings?.format;
  try {
    const { value: sample } = await pieces.next();
    if (!sample) throw new FileError('The file is empty.');
    format ??= detectFormat(sample, name);
    return await read(format, withinMemory(startingWith(sample, pieces), size), { name, size });
  } catch (error) {
    if (error instanceof FileError) error.found.format = format;
    throw error;
  } finally {
    await pieces.return();
  }
}

/** The table that a file gave when it was imported, by the settings that were stored then. Never for a new file. */
export const readAgain = (
  bytes: AsyncIterable<Uint8Array>,
  options: { name: string; settings: StoredSettings; size?: number; maxRows?: number },
): Promise<Reading> =>
  readTable(bytes, { ...options, isFirstEdition: options.settings.edition === undefined });

/** Content comes first: many a "workbook" from an export button is CSV. */
function detectFormat(sample: Uint8Array, name: string): ReadFormat {
  const start = String.fromCharCode(...sample.subarray(0, 256));
  const named = formatOfName(name);
  if (OFFICE_STARTS.some((signature) => start.startsWith(signature))) return 'xlsx';
  if (start.startsWith(PARQUET_START) || (named === 'parquet' && start.startsWith('PAR'))) return 'parquet';
  const text = start.replaceAll('\0', '');
  if (JSON_LIST.test(text)) return 'json';
  if (named === 'jsonl' || JSON_OBJECT.test(text)) return 'jsonl';
  return named === 'json' && MEANT_AS_JSON.test(text) ? 'json' : 'csv';
}
