import { rowsWhere, sizesOf } from '@emend/table';
import { everyRow, groupAlike, type Sides, UNMATCHED } from './alike';

/**
 * Where no column identifies a row, its neighbours do. Rows that are the same in both files, and like no other, show
 * how far their part of the file has moved. For each row of the file, the id that this leads to. Two such rows in
 * succession must agree, as one may be chance.
 */
export function followShifts(columns: readonly Sides[], rowCount: number): Int32Array {
  const ids = new Int32Array(rowCount).fill(UNMATCHED);
  const idCount = columns[0]?.known.codes.length ?? 0;
  const { ofIds, ofRows, count } = groupAlike(columns, everyRow(idCount), everyRow(rowCount));
  const [inTable, inFile] = [sizesOf({ of: ofIds, count }), sizesOf({ of: ofRows, count })];
  const idOf = new Int32Array(count);
  for (let id = 0; id < idCount; id++) if (ofIds[id] >= 0) idOf[ofIds[id]] = id;
  const shiftOf = (row: number) => idOf[ofRows[row]] - row;
  const anchors = rowsWhere(rowCount, (row) => inFile[ofRows[row]] === 1 && inTable[ofRows[row]] === 1);
  const isAsNext = (at: number) =>
    at >= 0 && at + 1 < anchors.length && shiftOf(anchors[at]) === shiftOf(anchors[at + 1]);
  const sure = rowsWhere(anchors.length, (at) => isAsNext(at - 1) || isAsNext(at)).map((at) => anchors[at]);
  sure.forEach((start, at) => {
    const shift = shiftOf(start);
    const end = Math.min(sure[at + 1] ?? rowCount, idCount - shift);
    for (let row = start; row < end; row++) ids[row] = row + shift;
  });
  return ids;
}
