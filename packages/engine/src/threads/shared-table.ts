import { type Column, decodeColumn, encodeColumn, type Table } from '@emend/table';
import { sharedCopy } from './shared-memory';

/** Codes are kept apart from the dictionary, because most tasks read only the codes of other columns. */
interface SharedColumn {
  readonly codes: Uint32Array;
  readonly dictionary: Uint8Array;
}

export interface SharedTable {
  readonly id: number;
  readonly header: readonly string[];
  readonly rowCount: number;
  readonly columns: readonly SharedColumn[];
}

export function shareTable({ header, rowCount, columns }: Table, id: number): SharedTable {
  const share = ({ values, codes }: Column) => ({
    codes: sharedCopy(codes),
    dictionary: encodeColumn({ values, codes: new Uint32Array() }, (size) => new SharedArrayBuffer(size)),
  });
  return { id, header, rowCount, columns: columns.map(share) };
}

/** Threads cannot share strings, so each decodes a column's dictionary, when it first reads a value. */
export function viewTable({ header, rowCount, columns }: SharedTable): Table {
  const view = ({ codes, dictionary }: SharedColumn): Column => {
    let values: readonly string[] | undefined;
    return {
      codes,
      get values() {
        values ??= decodeColumn(dictionary).values;
        return values;
      },
    };
  };
  return { header, rowCount, columns: columns.map(view) };
}
