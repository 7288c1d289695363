import { markedRows, rowsWhere } from '@emend/table';
import { Refusal } from '../../platform/refusal';
import { everyRow, pairAlike, UNMATCHED } from './alike';
import { matchByBestKey } from './choose-key';
import { type Evidence, isRowNumber } from './evidence';
import { groupByKey, type Matching, matchRows, numbered } from './match-rows';

/** A file that holds only a part of the table, and the rows that the table has. */
export interface Part {
  readonly columns: readonly Evidence[];
  readonly present: Uint8Array;
  readonly keyColumnIds?: readonly number[];
  readonly lastKey: readonly number[];
  readonly lacksColumns: boolean;
  readonly addsColumns: boolean;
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
  const rowCount = columns[0].file.codes.length;
  const originals = pairAlike(columns, markedRows(present), everyRow(rowCount));
  if (!originals.includes(UNMATCHED)) {
    throw new Refusal(
      'conflict',
      'Every row of this file is in the table already, so appending it would only repeat them.',
    );
  }
  const keyColumnIds = part.keyColumnIds ?? usableKey(part) ?? [];
  const matching = matchRows(columns, present, keyColumnIds);
  const matches = new Int32Array(matching.rowIds).map((id) => (present[id] === 0 ? id : UNMATCHED));
  return {
    ...matching,
    ...numbered(matches, present),
    otherRecords: new Uint32Array(),
    knownRows: rowsWhere(
      rowCount,
      (row) => originals[row] !== UNMATCHED || present[matching.rowIds[row]] === 1,
    ),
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
  const rowCount = matching.rowIds.length;
  const { ofRows, inFile, staying } = groupByKey(key, present, rowCount);
  const isBlankKey = (row: number) => ofRows[row] < 0;
  const doubtful = rowsWhere(
    rowCount,
    (row) => isBlankKey(row) || inFile[ofRows[row]] > 1 || staying[ofRows[row]] > 1,
  );

  const matches = new Int32Array(matching.rowIds).map((id) => (id < present.length ? id : UNMATCHED));
  for (const row of doubtful) matches[row] = UNMATCHED;
  // A new column would be written into whichever of the like rows came first.
  if (doubtful.length > 0 && !part.addsColumns) {
    const isFree = present.slice();
    for (const id of matches) if (id !== UNMATCHED) isFree[id] = 0;
    pairAlike(columns, markedRows(isFree), doubtful).forEach((id, place) => {
      matches[doubtful[place]] = id;
    });
  }
  const added = doubtful.filter((row) => matches[row] === UNMATCHED);
  return {
    ...matching,
    ...numbered(matches, present),
    blankKeys: added.filter(isBlankKey),
    repeatedKeys: added.filter((row) => !isBlankKey(row)),
  };
}
