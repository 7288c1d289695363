import { type Column, isBlank, valueAt } from '@emend/table';
import { type Evidence, isRowNumber, UNMATCHED } from './evidence';
import { otherRecordTest } from './other-records';

export interface Matching {
  readonly keyColumnIds: number[];
  /** For each row of the file. A new row gets the next id. */
  readonly rowIds: Uint32Array;
  readonly rowIdCount: number;
  /** Rows of the file whose key has an empty part, and those that share theirs. */
  readonly blankKeys: readonly number[];
  readonly repeatedKeys: readonly number[];
  /** Rows of the file that are new although the table has their key, as it is another record's. */
  readonly otherRecords: readonly number[];
  /** Rows that are appended although the table has them, or their key. */
  readonly knownRows?: readonly number[];
}

export const cellsOf = (columns: readonly Column[], row: number) =>
  columns.map((column) => valueAt(column, row));

export function groupRows(
  rows: Iterable<number>,
  textOf: (row: number) => string | null,
): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const row of rows) {
    const text = textOf(row);
    if (text !== null && !groups.get(text)?.push(row)) groups.set(text, [row]);
  }
  return groups;
}

/**
 * Tells which row of the table each row of a file is. A wrong match would put a fix on another record, so in
 * doubt a row is new. A key that one row has on each side settles it, unless the two are plainly different records.
 * Rows that share a key, or all rows if there is no key, match only where they are alike in every column but a row
 * number. A key with an empty part matches nothing.
 */
export function matchRows(
  columns: readonly Evidence[],
  present: Uint8Array,
  keyColumnIds: readonly number[],
  { trustsKey = false } = {},
): Matching {
  const keyColumns = columns.filter(({ id }) => keyColumnIds.includes(id));
  const fileRows = [...columns[0].file.codes.keys()];
  const keyOn = (side: 'known' | 'corrected' | 'file') => {
    const keys = keyColumns.map((column) => column[side]);
    return (row: number) => {
      const parts = cellsOf(keys, row);
      return parts.some(isBlank) ? null : JSON.stringify(parts);
    };
  };
  const content = columns.filter((column) => !isRowNumber(column));
  const [wholeKnown, wholeFile] = (['known', 'file'] as const).map((side) => {
    const all = (content.length > 0 ? content : columns).map((column) => column[side]);
    return (row: number) => JSON.stringify(cellsOf(all, row));
  });
  const hasKey = keyColumns.length > 0;
  const inFile = groupRows(fileRows, keyOn('file'));
  const inTable = groupRows(present.keys(), keyOn('known'));
  // A row that a step made has an id too, and no values from any file.
  const hasLeft = (id: number) => !present[id] && columns.some(({ known }) => valueAt(known, id) !== '');
  const matches = new Int32Array(fileRows.length).fill(UNMATCHED);

  for (const [key, rows] of inFile) {
    const known = inTable.get(key) ?? [];
    // A row that left and has come back is itself again, unless another holds its key.
    const staying = known.filter((id) => present[id]);
    const rivals = staying.length > 0 ? staying : known;
    if (hasKey && rows.length === 1 && rivals.length === 1) matches[rows[0]] = rivals[0];
    else if (known.length > 0) {
      const alike = groupRows([...staying, ...known.filter(hasLeft)].reverse(), wholeKnown);
      for (const row of rows) matches[row] = alike.get(wholeFile(row))?.pop() ?? UNMATCHED;
    }
  }

  // The source may have taken up a correction of the key itself.
  const isTaken = new Uint8Array(present.length);
  for (const id of matches) if (id !== UNMATCHED) isTaken[id] = 1;
  const leaving = [...present.keys()].filter((id) => hasKey && present[id] && !isTaken[id]);
  for (const [key, ids] of groupRows(leaving, keyOn('corrected'))) {
    const rows = inFile.get(key) ?? [];
    if (ids.length === 1 && rows.length === 1 && !inTable.has(key)) matches[rows[0]] = ids[0];
  }

  const rowCount = present.reduce((sum, is) => sum + is, 0);
  const isOther =
    hasKey && !trustsKey ? otherRecordTest(columns, keyColumns, matches, rowCount) : () => false;
  const otherRecords = fileRows.filter((row) => matches[row] !== UNMATCHED && isOther(row));
  for (const row of otherRecords) matches[row] = UNMATCHED;

  let rowIdCount = present.length;
  const fileKey = keyOn('file');
  return {
    rowIds: Uint32Array.from(matches, (id) => (id === UNMATCHED ? rowIdCount++ : id)),
    rowIdCount,
    keyColumnIds: [...keyColumnIds],
    otherRecords,
    blankKeys: fileRows.filter((row) => matches[row] === UNMATCHED && fileKey(row) === null),
    repeatedKeys: [...inFile.values()]
      .flatMap((rows) => (hasKey && rows.length > 1 ? rows : []))
      .sort((a, b) => a - b),
  };
}
