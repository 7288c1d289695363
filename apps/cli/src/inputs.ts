import {
  convertText,
  FileError,
  type Original,
  type Reading,
  type ReadingSettings,
  readTable,
  type WriteTableOptions,
} from '@emend/formats/lean';
import { Failure } from './failure';
import { held, type Input, inputAt } from './input-bytes';
import { failToWrite, tableBytes } from './output-format';
import { tell } from './printable';
import { failToAccess } from './system-error';

const FLAG_FOR: Record<keyof ReadingSettings, string> = {
  format: '--from',
  sheet: '--sheet',
  separator: '--separator',
  quoting: '--quoting',
  encoding: '--encoding',
  headerLine: '--header-line',
};
const SET_ASIDE_SHOWN = 5;
const SET_ASIDE_WIDTH = 100;

export type ReadingFlags = Omit<ReadingSettings, 'format'> & { from?: ReadingSettings['format'] };

export const settingsOf = ({
  from,
  sheet,
  separator,
  quoting,
  encoding,
  headerLine,
}: ReadingFlags): ReadingSettings => ({
  format: from,
  sheet,
  separator,
  quoting,
  encoding,
  headerLine,
});

/** Pass `settings` only for the file that the flags describe. */
export async function read(path: string, settings?: ReadingSettings): Promise<Reading> {
  return reporting(path, settings, async () => readingOf(await inputAt(path), settings));
}

/** Reads a file only to write it in another format, which from separated text needs no table. */
export function readToConvert(path: string, settings: ReadingSettings, writing: WriteTableOptions) {
  return reporting(path, settings, async () => {
    const input = await inputAt(path);
    const conversion = await convertText(input.open, { name: path, size: input.size, settings }, writing);
    if (!conversion) {
      const original = await readOriginal(input, settings);
      return () => tableBytes(original.reading.table, writing, original);
    }
    announce(path, settings, conversion);
    return () => conversion.write().catch(failToWrite);
  });
}

async function readingOf({ name, size, open }: Input, settings: ReadingSettings = {}): Promise<Reading> {
  const reading = await readTable(open(), { name, size, settings });
  announce(name, settings, reading);
  return reading;
}

export async function readOriginal(input: Input, settings: ReadingSettings = {}): Promise<Original> {
  const reading = await readingOf(input, settings);
  // A writer opens all but separated text again, and by then someone may have saved over the file.
  const { open } = reading.settings.format === 'csv' || input.isHeld ? input : await held(input);
  return { name: input.name, open, reading, mayKeepRest: true };
}

export function announce(
  path: string,
  given: ReadingSettings,
  { settings, notes }: Pick<Reading, 'settings' | 'notes'>,
) {
  refuseIdleFlags(path, given, settings);
  for (const note of notes) tell(`${path}: ${note}`);
}

/** Words what goes wrong in reading a file. */
export async function reporting<Result>(
  path: string,
  settings: ReadingSettings | undefined,
  work: () => Promise<Result>,
) {
  try {
    return await work();
  } catch (error) {
    failToRead(path, settings, error);
  }
}

export function failToRead(path: string, settings: ReadingSettings | undefined, error: unknown): never {
  if (!(error instanceof FileError)) failToAccess('read', path, error);
  const sheets = error.setting === 'sheet' ? ` It has "${error.found.sheets?.join('", "')}".` : '';
  const hint = settings && error.setting ? ` (See ${FLAG_FOR[error.setting]}.)` : '';
  throw new Failure('file', `${path}: ${error.message}${sheets}${hint}`);
}

/** Whoever gives a flag that the format has no use for expects a different file. */
function refuseIdleFlags(path: string, given: ReadingSettings, used: ReadingSettings): void {
  const names = Object.keys(FLAG_FOR) as (keyof ReadingSettings)[];
  // No quotes is also a way to write.
  const asked = { ...given, ...(given.quoting === 'none' && { quoting: undefined }) };
  const idle = names.find((name) => asked[name] !== undefined && used[name] === undefined);
  if (idle)
    throw new Failure(
      'usage',
      `${path} was read as ${used.format}, to which ${FLAG_FOR[idle]} does not apply.`,
    );
}

export async function readInput(path: string, settings: ReadingSettings): Promise<Original> {
  const original = await reporting(path, settings, async () => readOriginal(await inputAt(path), settings));
  const { reading } = original;
  const { table, setAside } = reading;
  for (const { line, fields } of setAside.slice(0, SET_ASIDE_SHOWN)) {
    const text = fields.join(reading.settings.separator);
    tell(`  line ${line}: ${text.length > SET_ASIDE_WIDTH ? `${text.slice(0, SET_ASIDE_WIDTH)}…` : text}`);
  }
  if (table.rowCount === 0) {
    const hint = setAside.length > 0 ? ' that fit it. (See --separator and --header-line.)' : '.';
    const { headerLine } = reading.settings;
    const place = headerLine ? ` on line ${headerLine}` : '';
    throw new Failure('file', `${path}: The header${place} has no rows under it${hint}`);
  }
  return original;
}
