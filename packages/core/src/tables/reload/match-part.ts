import { isBlank } from '@emend/table';
import { Refusal } from '../../platform/refusal';
import { matchByBestKey } from './choose-key';
import { type Evidence, isRowNumber, UNMATCHED } from './evidence';
import { cellsOf, groupRows, type Matching, matchRows } from './match-rows';

/** A file that holds only a part of the table, and the rows that the table has. */
export interface Part {
  readonly columns: readonly Evidence[];
  readonly present: Uint8Array;
  readonly keyColumnIds?: readonly number[];
  readonly lastKey: readonly number[];
  readonly lacksColumns: boolean;
  readonly addsColumns: boolean;
}

const textIn = (columns: readonly Evidence[], side: 'known' | 'file') => {
  const cells = columns.map((column) => column[side]);
  return (row: number) => JSON.stringify(cellsOf(cells, row));
};

const rowsOf = ({ columns, present }: Part) => ({
  fileRows: [...columns[0].file.codes.keys()],
  ids: [...present.keys()].filter((id) => present[id]),
});

/** Gives each row that has no id the next one. */
function numbered(matches: readonly number[], present: Uint8Array) {
  let rowIdCount = present.length;
  const rowIds = Uint32Array.from(matches, (id) => (id === UNMATCHED ? rowIdCount++ : id));
  return { rowIds, rowIdCount };
}

const usableKey = ({ columns, lastKey }: Part) =>
  lastKey.length > 0 && lastKey.every((id) => columns.some((column) => column.id === id))
    ? lastKey
    : undefined;

/** The other columns may all have changed, so an id that finds rows comes before the one under which they agree. */
function guessKey({ columns, present }: Part): number[] {
  const id = columns.find(
    ({ isNamedAsId, isNearlyUnique, pairing }) =>
      isNamedAsId && isNearlyUnique && pairing().idOf.some((row) => row !== UNMATCHED),
  );
  return id ? [id.id] : matchByBestKey(columns, present, []).keyColumnIds;
}

/** Every row is new to the table, though one that an earlier file had comes back with its decisions. */
export function matchToAppend(part: Part): Matching {
  const { columns, present } = part;
  const { fileRows, ids } = rowsOf(part);
  const alike = groupRows(ids, textIn(columns, 'known'));
  const textOf = textIn(columns, 'file');
  const copies = fileRows.filter((row) => alike.get(textOf(row))?.pop() !== undefined);
  if (copies.length === fileRows.length) {
    throw new Refusal(
      'conflict',
      'Every row of this file is in the table already, so appending it would only repeat them.',
    );
  }
  const keyColumnIds = part.keyColumnIds ?? usableKey(part) ?? [];
  const matching = matchRows(columns, present, keyColumnIds);
  const matches = Array.from(matching.rowIds, (id) => (present[id] === 0 ? id : UNMATCHED));
  const isCopy = new Set(copies);
  return {
    ...matching,
    ...numbered(matches, present),
    otherRecords: [],
    knownRows: fileRows.filter((row) => isCopy.has(row) || present[matching.rowIds[row]] === 1),
  };
}

/** A row updates another only if each is alone with its key. One that would change nothing is not added again. */
export function matchToUpdate(part: Part): Matching {
  const { columns, present } = part;
  const keyColumnIds = part.keyColumnIds ?? usableKey(part) ?? guessKey(part);
  const key = columns.filter(({ id }) => keyColumnIds.includes(id));
  if (key.length === 0) {
    throw new Refusal('invalid', 'An update needs a key. Choose the columns that identify a row.');
  }
  // A file of the columns that change says nothing against its key.
  const trustsKey = part.lacksColumns && !key.every(isRowNumber);
  const matching = matchRows(columns, present, keyColumnIds, { trustsKey });
  const { fileRows, ids } = rowsOf(part);
  const keyOf = textIn(key, 'file');
  const [inFile, inTable] = [groupRows(fileRows, keyOf), groupRows(ids, textIn(key, 'known'))];
  const keyCells = key.map(({ file }) => file);
  const isBlankKey = (row: number) => cellsOf(keyCells, row).some(isBlank);
  const isRepeated = (row: number) =>
    [inFile, inTable].some((rows) => (rows.get(keyOf(row))?.length ?? 0) > 1);
  const doubtful = fileRows.filter((row) => isBlankKey(row) || isRepeated(row));

  const matches = Array.from(matching.rowIds, (id) => (id < present.length ? id : UNMATCHED));
  for (const row of doubtful) matches[row] = UNMATCHED;
  // A new column would be written into whichever of the like rows came first.
  if (doubtful.length > 0 && !part.addsColumns) {
    const taken = new Set(matches);
    const alike = groupRows(ids.filter((id) => !taken.has(id)).reverse(), textIn(columns, 'known'));
    const textOf = textIn(columns, 'file');
    for (const row of doubtful) matches[row] = alike.get(textOf(row))?.pop() ?? UNMATCHED;
  }
  const added = doubtful.filter((row) => matches[row] === UNMATCHED);
  return {
    ...matching,
    ...numbered(matches, present),
    blankKeys: added.filter(isBlankKey),
    repeatedKeys: added.filter((row) => !isBlankKey(row)),
  };
}
