import { rowsWhere } from '@emend/table';
import { UNMATCHED } from './alike';
import { agrees, countAgreeing, type Evidence, isRowNumber, MIN_ROWS, sampleOf } from './evidence';
import { followShifts } from './shifts';

/** Of the cells in which two records would be expected to differ, more than this share must. */
const CHANGED_SHARE = 2 / 3;
/** And about three cells, as fewer are an ordinary update. Two will do where the key is only a row's number. */
const [MIN_CHANGED, MIN_CHANGED_BY_NUMBER] = [2.5, 1.5];
/** A column bears a key out if it closes this much of the gap between chance and full agreement. */
const BEARS_OUT = 0.8;
/** Each costs an index of the table. */
const MAX_IDENTIFIERS = 3;

/** Less the columns that change in most rows, such as a balance, as long as another shows that the key is sound. */
function steadyColumns(columns: readonly Evidence[], matches: Int32Array, sample: readonly number[]) {
  const shares = columns.map((column) => {
    const answers = sample.flatMap((row) => agrees(column, row, matches[row]) ?? []);
    return answers.length < MIN_ROWS ? null : answers.filter(Boolean).length / answers.length;
  });
  const isSound = columns.some(
    ({ spread }, place) => spread > 0 && (shares[place] ?? 0) > 1 - (1 - BEARS_OUT) * spread,
  );
  return columns.filter((_, place) => !isSound || (shares[place] ?? 1) >= 0.5);
}

/** Most of its values are in both files. Amounts that are all new meet only by chance. */
function followsRecords({ pairing }: Evidence, rowCount: number): boolean {
  const paired = pairing().idOf.reduce((sum, id) => sum + Number(id !== UNMATCHED), 0);
  return paired >= rowCount / 2;
}

/**
 * Tells whether a key has matched a row of the file to what is plainly another record, as a row number does once a row
 * is added above. Either one of the two is more like some third row, or they differ nearly as much as any two rows do.
 * `matches` has an id for each row of the file, and `rowCount` is the table's.
 */
export function otherRecordTest(
  columns: readonly Evidence[],
  key: readonly Evidence[],
  matches: Int32Array,
  rowCount: number,
): (row: number) => boolean {
  const others = columns.filter((column) => !key.includes(column) && !column.isSequence);
  const sample = sampleOf(rowsWhere(matches.length, (row) => matches[row] !== UNMATCHED));
  const steady = steadyColumns(others, matches, sample);
  const isByNumber = key.every(isRowNumber);
  const fewerRows = Math.min(rowCount, matches.length);
  const identifiers = others
    .filter(({ isNearlyUnique }) => isNearlyUnique && fewerRows >= MIN_ROWS)
    .sort((a, b) => Number(b.isNamedAsId) - Number(a.isNamedAsId))
    .slice(0, MAX_IDENTIFIERS);
  const follows = new Map<Evidence, boolean>();
  const mayHaveShifted = identifiers.length === 0 && key.every(({ isSequence }) => isSequence);
  const shifted = mayHaveShifted ? followShifts(others, matches.length) : matches;

  const hasShifted = (row: number, id: number) =>
    shifted[row] !== id &&
    shifted[row] !== UNMATCHED &&
    countAgreeing(columns, row, shifted[row]) > countAgreeing(columns, row, id);

  const hasBetterMatch = (row: number, id: number) =>
    identifiers.some((column) => {
      if (agrees(column, row, id) !== false) return false;
      if (!follows.has(column)) follows.set(column, followsRecords(column, fewerRows));
      if (!follows.get(column)) return false;
      const { idOf, rowOf } = column.pairing();
      const own = countAgreeing(columns, row, id);
      return (
        (idOf[row] !== UNMATCHED && countAgreeing(columns, row, idOf[row]) > own) ||
        (rowOf[id] !== UNMATCHED && countAgreeing(columns, rowOf[id], id) > own)
      );
    });

  function differsThroughout(row: number, id: number): boolean {
    let [changed, expected] = [0, 0];
    for (const column of steady) {
      const isSame = agrees(column, row, id);
      if (isSame === null) continue;
      if (isSame && column.isTelling(id)) return false;
      // Beside a row's number, its id is what says who it is.
      const weight = isByNumber && column.isNamedAsId && column.isNearlyUnique ? 2 : column.spread;
      expected += weight;
      if (!isSame) changed += weight;
    }
    return (
      changed >= (isByNumber ? MIN_CHANGED_BY_NUMBER : MIN_CHANGED) && changed > CHANGED_SHARE * expected
    );
  }

  return (row) =>
    hasBetterMatch(row, matches[row]) ||
    hasShifted(row, matches[row]) ||
    differsThroughout(row, matches[row]);
}
