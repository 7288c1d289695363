import { countRows, markedRows, rowsWhere, sizesOf, valueAt } from '@emend/table';
import { everyRow, groupAlike, pairAlike, UNMATCHED } from './alike';
import { type Evidence, isRowNumber } from './evidence';
import { otherRecordTest } from './other-records';

export interface Matching {
  readonly keyColumnIds: number[];
  /** For each row of the file. A new row gets the next id. */
  readonly rowIds: Uint32Array;
  readonly rowIdCount: number;
  /** Rows of the file whose key has an empty part, and those that share theirs. */
  readonly blankKeys: Uint32Array;
  readonly repeatedKeys: Uint32Array;
  /** Rows of the file that are new although the table has their key, as it is another record's. */
  readonly otherRecords: Uint32Array;
  /** Rows that are appended although the table has them, or their key. */
  readonly knownRows?: Uint32Array;
}

/** Gives each row that has no id the next one. */
export function numbered(matches: Int32Array, present: Uint8Array) {
  let rowIdCount = present.length;
  const rowIds = new Uint32Array(matches.length);
  for (let row = 0; row < matches.length; row++)
    rowIds[row] = matches[row] === UNMATCHED ? rowIdCount++ : matches[row];
  return { rowIds, rowIdCount };
}

/** The rows of both sides by their keys, and how many have each. A row of the file whose key has an empty part has none, which is −1. */
export function groupByKey(key: readonly Evidence[], present: Uint8Array, rowCount: number) {
  const { ofIds, ofRows, count } = groupAlike(key, everyRow(present.length), everyRow(rowCount));
  for (const { isBlankInFile } of key)
    for (let row = 0; row < rowCount; row++) if (isBlankInFile(row)) ofRows[row] = -1;
  const staying = new Uint32Array(count);
  /** One that the table has now, if any has the key. */
  const holders = new Int32Array(count);
  for (let id = 0; id < ofIds.length; id++) {
    const group = ofIds[id];
    if (group < 0) continue;
    if (present[id] || staying[group] === 0) holders[group] = id;
    staying[group] += present[id];
  }
  const [known, inFile] = [sizesOf({ of: ofIds, count }), sizesOf({ of: ofRows, count })];
  return { ofIds, ofRows, known, staying, inFile, holders };
}

type Keys = ReturnType<typeof groupByKey>;

/** Matches the rows whose key the table has, but not for them alone. A row that the table has now goes before one that left. */
function matchSharers(
  columns: readonly Evidence[],
  key: readonly Evidence[],
  keys: Keys,
  present: Uint8Array,
  matches: Int32Array,
) {
  const { ofIds, ofRows, known } = keys;
  const rows = rowsWhere(
    matches.length,
    (row) => matches[row] === UNMATCHED && ofRows[row] >= 0 && known[ofRows[row]] > 0,
  );
  if (rows.length === 0) return;
  const isShared = new Uint8Array(known.length);
  for (const row of rows) isShared[ofRows[row]] = 1;
  const sharers = rowsWhere(present.length, (id) => ofIds[id] >= 0 && isShared[ofIds[id]]);
  // A row that a step made has an id too, and no values from any file.
  const hasLeft = (id: number) => !present[id] && columns.some(({ known }) => valueAt(known, id) !== '');
  const ids = new Uint32Array(sharers.length);
  let count = 0;
  for (const isWanted of [(id: number) => present[id], hasLeft])
    for (const id of sharers) if (isWanted(id)) ids[count++] = id;
  const telling = columns.every(isRowNumber)
    ? columns
    : columns.filter((column) => key.includes(column) || !isRowNumber(column));
  pairAlike(telling, ids.subarray(0, count), rows).forEach((id, place) => {
    matches[rows[place]] = id;
  });
}

/** The source may have taken up a correction of the key itself. */
function matchCorrected(
  key: readonly Evidence[],
  { ofRows, known, inFile }: Keys,
  present: Uint8Array,
  matches: Int32Array,
) {
  const isLeaving = present.slice();
  for (let row = 0; row < matches.length; row++) if (matches[row] !== UNMATCHED) isLeaving[matches[row]] = 0;
  const ids = markedRows(isLeaving);
  const rows = rowsWhere(
    matches.length,
    (row) => ofRows[row] >= 0 && inFile[ofRows[row]] === 1 && known[ofRows[row]] === 0,
  );
  const sides = key.map(({ corrected, file }) => ({ known: corrected, file }));
  const alike = groupAlike(sides, ids, rows);
  const rivals = sizesOf({ of: alike.ofIds, count: alike.count });
  const idOf = new Int32Array(alike.count);
  alike.ofIds.forEach((group, place) => {
    if (group >= 0) idOf[group] = ids[place];
  });
  alike.ofRows.forEach((group, place) => {
    if (rivals[group] === 1) matches[rows[place]] = idOf[group];
  });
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
  const key = columns.filter(({ id }) => keyColumnIds.includes(id));
  const [hasKey, rowCount] = [key.length > 0, columns[0].file.codes.length];
  const keys = groupByKey(key, present, rowCount);
  const { ofRows, known, staying, inFile, holders } = keys;
  const matches = ofRows.map((group) => {
    // A row that left and has come back is itself again, unless another holds its key.
    const isAlone = hasKey && group >= 0 && inFile[group] === 1 && (staying[group] || known[group]) === 1;
    return isAlone ? holders[group] : UNMATCHED;
  });
  matchSharers(columns, key, keys, present, matches);
  if (hasKey) matchCorrected(key, keys, present, matches);

  const isOther =
    hasKey && !trustsKey ? otherRecordTest(columns, key, matches, countRows(present)) : () => false;
  const otherRecords = rowsWhere(rowCount, (row) => matches[row] !== UNMATCHED && isOther(row));
  for (const row of otherRecords) matches[row] = UNMATCHED;

  return {
    ...numbered(matches, present),
    keyColumnIds: [...keyColumnIds],
    otherRecords,
    blankKeys: rowsWhere(rowCount, (row) => ofRows[row] < 0),
    repeatedKeys: rowsWhere(rowCount, (row) => hasKey && ofRows[row] >= 0 && inFile[ofRows[row]] > 1),
  };
}
