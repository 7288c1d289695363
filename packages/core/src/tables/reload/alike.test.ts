import { sampleIndexes, seededRandom, tableFromRows, valueAt } from '@emend/table';
import { expect, test } from 'vitest';
import { groupAlike, pairAlike, UNMATCHED } from './alike';

const VALUES = ['', 'a', 'A', 'é', 'a,b'];

test('groups and pairs rows as comparing their texts does', () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const below = (count: number) => Math.floor(random() * count);
    const header = ['A', 'B', 'C'].slice(0, below(4));
    const randomRows = () => Array.from({ length: 20 }, () => header.map(() => VALUES[below(VALUES.length)]));
    const [known, file] = [tableFromRows(header, randomRows()), tableFromRows(header, randomRows())];
    const columns = header.map((_, at) => ({ known: known.columns[at], file: file.columns[at] }));
    const [ids, rows] = [0, 1].map(() => Uint32Array.from(sampleIndexes(20, below(21), random)));
    const areAlike = (id: number, row: number) =>
      columns.every((column) => valueAt(column.known, id) === valueAt(column.file, row));

    const { ofIds, ofRows } = groupAlike(columns, ids, rows);
    expect([...ofIds].map((group) => [...ofRows].map((other) => group === other))).toEqual(
      [...ids].map((id) => [...rows].map((row) => areAlike(id, row))),
    );
    const free = new Set(ids);
    const paired = [...rows].map(
      (row) => [...free].find((id) => areAlike(id, row) && free.delete(id)) ?? UNMATCHED,
    );
    expect([...pairAlike(columns, ids, rows)]).toEqual(paired);
  }
});
