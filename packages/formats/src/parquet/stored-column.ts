import type { SchemaTree } from 'hyparquet';
import type { CellBytes } from '../cell-bytes';

/** A column as Parquet stores it, with each distinct value once. */
export interface StoredColumn {
  readonly field: SchemaTree;
  /** One for each row. */
  readonly codes: Uint32Array;
  /** `null` for a null, and `undefined` for a cell that the field cannot hold. Text may stand for its bytes. */
  readonly valueAt: (code: number) => unknown;
  /** For a column of text: the same values as bytes. Its last code is then the one for a null. */
  readonly texts?: CellBytes;
  /** Every code is less than this. */
  readonly codeCount: number;
  /** Whether the value of some row is `undefined`. */
  readonly hasMisfits: boolean;
  /** What the column can hold, where its field does not say it all. */
  readonly holds?: string;
  /** Categories always have a dictionary, which starts with these codes in this order. */
  readonly ranks?: readonly number[];
}
