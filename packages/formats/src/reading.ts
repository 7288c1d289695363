import type { Table } from '@emend/table';
import type { ReadFormat } from './choices';
import type { SetAsideRow } from './row-collector';
import type { ReadingSettings } from './settings';

export interface Reading {
  table: Table;
  /** Those used. Reading again with them gives the same table. */
  settings: ReadingSettings & { format: ReadFormat };
  /** Plain sentences on whatever was passed over, filled in or looks amiss. They never quote a cell. */
  notes: string[];
  setAside: SetAsideRow[];
  /** The names of a workbook's sheets. */
  sheets?: string[];
}

export interface ReadOptions {
  /** The file's name, which settles what its content leaves open. */
  name?: string;
  settings?: ReadingSettings;
  /** For a preview: rows past these are left out. */
  maxRows?: number;
}
