import type { Format, Quoting } from './choices';
import type { Original } from './original';
import type { SetAsideRow } from './row-collector';

/** A format ignores those of other formats. */
export interface WriteTableOptions {
  format: Format;
  /** In file order. They go back where they were. */
  setAside?: readonly SetAsideRow[];
  /** Without one, as for a list of changes, every cell is written as text. */
  original?: Original;
  /**
   * Parquet: a column with a value that its type cannot hold is written as text.
   * Otherwise the table is refused, with `FileError.misfits`.
   */
  misfitsAsText?: boolean;
  /** XLSX: colours the cells that differ from the original's. */
  markChanges?: boolean;
  /** XLSX: the file will be named .xlsm. Only then can it keep the original's macros. */
  isXlsm?: boolean;
  /** CSV and TSV: adds a byte order mark, and an apostrophe before each formula. */
  forSpreadsheets?: boolean;
  /** CSV and TSV: the original's separator, quoting, encoding and line ends, if it is separated text too. */
  ownDialect?: boolean;
  /** With `ownDialect`: all of it but the encoding. */
  asUtf8?: boolean;
  /** CSV and TSV: an apostrophe before each formula that the original does not have. */
  disarmChanges?: boolean;
  /** CSV and TSV: left out, it is `double`, or with `ownDialect` the original's. */
  quoting?: Quoting;
}
