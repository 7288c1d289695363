import type { ReadFormat } from './choices';
import type { ReadingSettings } from './settings';

/** A file that cannot be read as it is, or a table that a format cannot hold. The message is for the person who chose the file. */
export class FileError extends Error {
  override readonly name = 'FileError';
  /** What was learnt before the fault, so that the settings which go with it can still be offered. */
  readonly found: { format?: ReadFormat; sheets?: string[] } = {};

  constructor(
    message: string,
    /** The setting that may settle it, for the caller to point at. */
    readonly setting?: keyof ReadingSettings,
  ) {
    super(message);
  }
}
