import {
  type Column,
  columnOf,
  decodePacked,
  encodeColumn,
  lazyColumn,
  type Table,
  type Texts,
  textsOf,
} from '@emend/table';
import { sharedBytes, sharedWords } from '@emend/table/shared-memory';

/**
 * A table in two blocks of shared memory, so that naming it in a task is cheap however wide it is. Codes are kept
 * apart from dictionaries, because most tasks read only the codes of other columns.
 */
export interface SharedTable {
  readonly id: number;
  readonly header: readonly string[];
  readonly rowCount: number;
  /** Column after column. */
  readonly codes: Uint32Array;
  readonly dictionaries: Uint8Array;
  /** Where each column's dictionary starts, and where the last ends. */
  readonly bounds: readonly number[];
}

export function shareTable({ header, rowCount, columns }: Table, id: number): SharedTable {
  const encoded = columns.map((column) => encodeColumn(columnOf(textsOf(column), new Uint32Array())));
  const bounds = [0];
  for (const bytes of encoded) bounds.push(bounds[bounds.length - 1] + bytes.length);
  const codes = sharedWords(rowCount * columns.length);
  const dictionaries = sharedBytes(bounds[columns.length]);
  columns.forEach((column, index) => {
    codes.set(column.codes, index * rowCount);
    dictionaries.set(encoded[index], bounds[index]);
  });
  return { id, header, rowCount, codes, dictionaries, bounds };
}

/** Threads cannot share strings, so each decodes a column's dictionary, when it first reads a value. */
export function viewTable({ header, rowCount, codes, dictionaries, bounds }: SharedTable): Table {
  const columns = header.map((_, index): Column => {
    let texts: Texts | undefined;
    const decode = () => {
      texts ??= decodePacked(dictionaries.subarray(bounds[index], bounds[index + 1])).texts;
      return texts;
    };
    return lazyColumn(decode, codes.subarray(index * rowCount, (index + 1) * rowCount));
  });
  return { header, rowCount, columns };
}
