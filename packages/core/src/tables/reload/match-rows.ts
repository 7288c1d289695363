import { type Column, isBlank, valueAt } from '@emend/table';

/** A column that both the table and the file have. */
export interface SharedColumn {
  readonly isKey: boolean;
  /** By row id: as it was last imported, and as people have corrected it. */
  readonly known: Column;
  readonly corrected: Column;
  /** By row of the file. */
  readonly file: Column;
}

export interface Matching {
  /** For each row of the file. A new row gets the next id. */
  readonly rowIds: Uint32Array;
  readonly rowIdCount: number;
  /** Rows of the file whose key has an empty part, and those that share theirs. */
  readonly blankKeys: readonly number[];
  readonly repeatedKeys: readonly number[];
}

const UNMATCHED = -1;

const partsOf = (columns: readonly Column[], row: number) => columns.map((column) => valueAt(column, row));

function groupRows(rows: Iterable<number>, textOf: (row: number) => string | null): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const row of rows) {
    const text = textOf(row);
    if (text !== null && !groups.get(text)?.push(row)) groups.set(text, [row]);
  }
  return groups;
}

/**
 * Tells which row of the table each row of a file is. A wrong match would put a fix on another record, so in
 * doubt a row is new. A key that one row has on each side settles it. Rows that share a key, or all rows if there
 * is no key, match only where they are alike in every column. A key with an empty part matches nothing.
 */
export function matchRows(columns: readonly SharedColumn[], present: Uint8Array): Matching {
  const fileRows = [...columns[0].file.codes.keys()];
  const keyOn = (side: 'known' | 'corrected' | 'file') => {
    const keys = columns.filter(({ isKey }) => isKey).map((column) => column[side]);
    return (row: number) => {
      const parts = partsOf(keys, row);
      return parts.some(isBlank) ? null : JSON.stringify(parts);
    };
  };
  const [wholeKnown, wholeFile] = (['known', 'file'] as const).map((side) => {
    const all = columns.map((column) => column[side]);
    return (row: number) => JSON.stringify(partsOf(all, row));
  });
  const hasKey = columns.some(({ isKey }) => isKey);
  const inFile = groupRows(fileRows, keyOn('file'));
  const inTable = groupRows(present.keys(), keyOn('known'));
  const matches = new Int32Array(fileRows.length).fill(UNMATCHED);

  for (const [key, rows] of inFile) {
    const known = inTable.get(key) ?? [];
    // A row that left and has come back is itself again, unless another holds its key.
    const staying = known.filter((id) => present[id]);
    const rivals = staying.length > 0 ? staying : known;
    if (hasKey && rows.length === 1 && rivals.length === 1) matches[rows[0]] = rivals[0];
    else if (known.length > 0) {
      const alike = groupRows([...staying, ...known.filter((id) => !present[id])].reverse(), wholeKnown);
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

  let rowIdCount = present.length;
  const fileKey = keyOn('file');
  return {
    rowIds: Uint32Array.from(matches, (id) => (id === UNMATCHED ? rowIdCount++ : id)),
    rowIdCount,
    blankKeys: fileRows.filter((row) => matches[row] === UNMATCHED && fileKey(row) === null),
    repeatedKeys: [...inFile.values()]
      .flatMap((rows) => (hasKey && rows.length > 1 ? rows : []))
      .sort((a, b) => a - b),
  };
}
