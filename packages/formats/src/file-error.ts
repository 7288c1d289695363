import type { ReadFormat } from './choices';
import type { ReadingSettings } from './settings';

/** Of the cells that do not fit, a refusal names so many. */
export const CELLS_NAMED = 5;

/** Cells that their columns' types, or the encoding, cannot hold. */
export interface Misfits {
  readonly count: number;
  /** The first few. Rows and columns are the written table's, from 0. `type` is in words: "whole numbers". */
  readonly cells: readonly { row: number; column: number; value: string; type: string }[];
}

/** A file that cannot be read as it is, or a table that a format cannot hold. The message is for the person who chose the file. */
export class FileError extends Error {
  override readonly name = 'FileError';
  /** What was learnt before the fault, so that the settings which go with it can still be offered. */
  readonly found: { format?: ReadFormat; sheets?: string[] } = {};
  /** If these are why a table was refused, `misfitsAsText` settles it, or for the encoding `asUtf8`. */
  misfits?: Misfits;

  constructor(
    message: string,
    /** The setting that may settle it, for the caller to point at. */
    readonly setting?: keyof ReadingSettings,
  ) {
    super(message);
  }
}
