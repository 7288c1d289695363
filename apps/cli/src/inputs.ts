import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import {
  FileError,
  type Reading,
  type ReadingSettings,
  readTable,
  refuseLargeFile,
} from '@emend/formats/lean';
import type { Table } from '@emend/table';
import { Failure } from './failure';
import { counted, tell } from './printable';
import { failToAccess } from './system-error';

const FLAG_FOR: Record<keyof ReadingSettings, string> = {
  format: '--from',
  sheet: '--sheet',
  separator: '--separator',
  quoting: '--quoting',
  encoding: '--encoding',
  headerLine: '--header-line',
};
const READ_BYTES = 2 ** 20;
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
  try {
    const file = await stat(path);
    if (file.isDirectory()) throw new Failure('file', `Cannot read ${path}: it is a folder.`);
    refuseLargeFile(file.size);
    const reading = await readTable(createReadStream(path, { highWaterMark: READ_BYTES }), {
      name: path,
      settings,
    });
    refuseIdleFlags(path, settings ?? {}, reading);
    for (const note of reading.notes) tell(`${path}: ${note}`);
    return reading;
  } catch (error) {
    if (!(error instanceof FileError)) failToAccess('read', path, error);
    const sheets = error.setting === 'sheet' ? ` It has "${error.found.sheets?.join('", "')}".` : '';
    const hint = settings && error.setting ? ` (See ${FLAG_FOR[error.setting]}.)` : '';
    throw new Failure('file', `${path}: ${error.message}${sheets}${hint}`);
  }
}

/** Whoever gives a flag that the format has no use for expects a different file. */
function refuseIdleFlags(path: string, given: ReadingSettings, { settings: used }: Reading): void {
  const names = Object.keys(FLAG_FOR) as (keyof ReadingSettings)[];
  const idle = names.find((name) => given[name] !== undefined && used[name] === undefined);
  if (idle)
    throw new Failure(
      'usage',
      `${path} was read as ${used.format}, to which ${FLAG_FOR[idle]} does not apply.`,
    );
}

export async function readInput(path: string, settings: ReadingSettings): Promise<Reading> {
  const reading = await read(path, settings);
  const { table, setAside } = reading;
  for (const { line, fields } of setAside.slice(0, SET_ASIDE_SHOWN)) {
    const text = fields.join(reading.settings.separator);
    tell(`  line ${line}: ${text.length > SET_ASIDE_WIDTH ? `${text.slice(0, SET_ASIDE_WIDTH)}…` : text}`);
  }
  if (table.rowCount === 0) {
    const hint = setAside.length > 0 ? ' that fit it. (See --separator and --header-line.)' : '.';
    const { headerLine } = reading.settings;
    const place = headerLine === undefined ? '' : ` on line ${headerLine}`;
    throw new Failure('file', `${path}: The header${place} has no rows under it${hint}`);
  }
  return reading;
}

/** Its cells are matched to the table's by position, so its headers may differ but its shape may not. */
export async function readTruth(path: string, table: Table): Promise<Table> {
  const { table: truth } = await read(path);
  const shape = ({ rowCount, header }: Table) =>
    `${counted(rowCount, 'row')} and ${counted(header.length, 'column')}`;
  if (shape(truth) === shape(table)) return truth;
  throw new Failure(
    'file',
    `${path} has ${shape(truth)}, but the table to clean has ${shape(table)}. --truth needs the same rows and columns, in the same order.`,
  );
}
