import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import {
  type CsvReading,
  type CsvSettings,
  FileError,
  type ReadingSettings,
  readCsv,
  refuseLargeFile,
} from '@emend/formats';
import type { Table } from '@emend/table';
import { Failure } from './failure';
import { counted, tell } from './printable';
import { failToAccess } from './system-error';

const FLAG_FOR: Record<keyof ReadingSettings, string> = {
  format: '--from',
  sheet: '--sheet',
  separator: '--separator',
  encoding: '--encoding',
  headerLine: '--header-line',
};
const SET_ASIDE_SHOWN = 5;
const SET_ASIDE_WIDTH = 100;

/** Pass `settings` only for the file that the flags describe. */
export async function read(path: string, settings?: Partial<CsvSettings>): Promise<CsvReading> {
  try {
    const file = await stat(path);
    if (file.isDirectory()) throw new Failure('file', `Cannot read ${path}: it is a folder.`);
    refuseLargeFile(file.size);
    const reading = await readCsv(createReadStream(path), { settings });
    for (const note of reading.notes) tell(`${path}: ${note}`);
    return reading;
  } catch (error) {
    if (!(error instanceof FileError)) failToAccess('read', path, error);
    const hint = settings && error.setting ? ` (See ${FLAG_FOR[error.setting]}.)` : '';
    throw new Failure('file', `${path}: ${error.message}${hint}`);
  }
}

export async function readInput(path: string, settings: Partial<CsvSettings>): Promise<CsvReading> {
  const reading = await read(path, settings);
  const { table, setAside } = reading;
  for (const { line, fields } of setAside.slice(0, SET_ASIDE_SHOWN)) {
    const text = fields.join(reading.settings.separator);
    tell(`  line ${line}: ${text.length > SET_ASIDE_WIDTH ? `${text.slice(0, SET_ASIDE_WIDTH)}…` : text}`);
  }
  if (table.rowCount === 0) {
    const hint = setAside.length > 0 ? ' that fit it. (See --separator and --header-line.)' : '.';
    throw new Failure(
      'file',
      `${path}: The header on line ${reading.settings.headerLine} has no rows under it${hint}`,
    );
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
