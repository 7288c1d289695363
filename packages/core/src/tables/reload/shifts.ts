import { groupBy, valueAt } from '@emend/table';
import { type Evidence, UNMATCHED } from './evidence';

/**
 * Where no column identifies a row, its neighbours do. Rows that are the same in both files, and like no other, show
 * how far their part of the file has moved. For each row of the file, the id that this leads to. Two such rows in
 * succession must agree, as one may be chance.
 */
export function followShifts(columns: readonly Evidence[], rowCount: number): Int32Array {
  const ids = new Int32Array(rowCount).fill(UNMATCHED);
  const idCount = columns[0]?.known.codes.length ?? 0;
  const byContent = (side: 'known' | 'file', length: number) =>
    groupBy(Array(length).keys(), (row) => JSON.stringify(columns.map((one) => valueAt(one[side], row))));
  const known = byContent('known', idCount);
  const anchors = [...byContent('file', rowCount)].flatMap(([content, rows]) => {
    const same = known.get(content);
    return rows.length === 1 && same?.length === 1 ? { row: rows[0], shift: same[0] - rows[0] } : [];
  });
  const sure = anchors.filter(({ shift }, at) =>
    [anchors[at - 1]?.shift, anchors[at + 1]?.shift].includes(shift),
  );
  for (const [at, { row: start, shift }] of sure.entries()) {
    const end = Math.min(sure[at + 1]?.row ?? rowCount, idCount - shift);
    for (let row = start; row < end; row++) ids[row] = row + shift;
  }
  return ids;
}
