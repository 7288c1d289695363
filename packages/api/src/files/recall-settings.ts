import { FileError, isUtf8Throughout, type Reading, type ReadingSettings } from '@emend/formats';
import type { EarlierImport } from './earlier-import';

interface UploadedFile {
  /** Read with no settings. */
  detected: Reading | FileError;
  read: (settings: ReadingSettings) => Promise<Reading | FileError>;
  open: () => Promise<AsyncIterable<Uint8Array>>;
}

/**
 * The settings of the first earlier import that fits the file: they give most of the same column names, and
 * no fewer than detection does. Nothing if none fits, or if detection comes to the same.
 */
export async function recallSettings(earlier: readonly EarlierImport[], file: UploadedFile) {
  const { detected } = file;
  const found = detected instanceof FileError ? undefined : detected.settings;
  for (const { fileName, header, settings: before } of earlier) {
    if (found && before.format && before.format !== found.format && !isText(before, found)) continue;
    const settings = await withSafeEncoding(before, file);
    const differs = Object.entries(settings).some(
      ([key, value]) => found?.[key as keyof ReadingSettings] !== value,
    );
    const reading = differs ? await file.read(settings) : detected;
    const shared = sharedNames(reading, header);
    if (reading instanceof FileError || shared <= header.length / 2 || shared < sharedNames(detected, header))
      continue;
    return differs ? { fileName, settings, reading } : undefined;
  }
  return undefined;
}

/** Only text can be taken for the wrong format. */
const isText = (...settings: ReadingSettings[]): boolean =>
  settings.every(({ format }) => format === 'csv' || format === 'jsonl' || format === 'json');

function sharedNames(reading: Reading | FileError, header: readonly string[]): number {
  if (reading instanceof FileError) return 0;
  return header.filter((name) => reading.table.header.includes(name)).length;
}

/** A legacy encoding reads any bytes, and would garble a source that has moved to UTF-8 under the same header. */
async function withSafeEncoding(settings: ReadingSettings, { open }: UploadedFile): Promise<ReadingSettings> {
  const { encoding, ...others } = settings;
  const isLegacy = encoding !== undefined && !encoding.startsWith('utf-');
  return isLegacy && (await isUtf8Throughout(await open())) ? others : settings;
}
