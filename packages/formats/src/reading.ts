import type { Table } from '@emend/table';
import type { ReadFormat } from './choices';
import type { SetAsideRow } from './row-collector';
import type { ReadingSettings, StoredSettings } from './settings';

/**
 * What a column holds, in terms that all formats share. Cells are spelt so: `integer` -12; `decimal` 1.50;
 * `float` 1.5e-7, NaN; `boolean` true, in any case; `date` 2025-03-30; `time` 16:30, with any seconds;
 * `timestamp` a date, T or a space, and a time; `instant` the same with Z; `duration` 36:00, with any
 * seconds; `json` any JSON text.
 */
export type ColumnType =
  | 'text'
  | 'integer'
  | 'decimal'
  | 'float'
  | 'boolean'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'instant'
  | 'duration'
  | 'json';

/** What a file says of a column, besides its cells' text. */
export interface SourceColumn {
  /** Left out if its cells are of several types, or all null. It is then inferred, as for CSV. */
  readonly type?: ColumnType;
  /** The rows, ascending, whose blank is an empty string. Every other blank is a null. */
  readonly emptyStrings?: readonly number[];
}

export interface Reading {
  table: Table;
  /** Those used. With them, `readAgain` gives the same table. */
  settings: StoredSettings & { format: ReadFormat };
  /** Plain sentences on whatever was passed over, filled in or looks amiss. They never quote a cell. */
  notes: string[];
  setAside: SetAsideRow[];
  /** What separated text needs, besides its settings, to be written as it came. */
  savedWith?: { readonly lineEnd: string; readonly hasMark: boolean };
  /** The names of a workbook's sheets. */
  sheets?: string[];
  /** One for each column. Left out by a format that has only text. */
  sourceColumns?: readonly SourceColumn[];
}

export interface ReadOptions {
  /** The file's name, which settles what its content leaves open. */
  name?: string;
  /** The file's size in bytes, if it is known. */
  size?: number;
  settings?: ReadingSettings;
  /** For a preview: rows past these are left out. */
  maxRows?: number;
  /** Set by `readAgain` alone: read as version 0.1 did, misreads and all. */
  isFirstEdition?: boolean;
}
