import { type Column, keepRows, sortByGroup, splitGroups, textsOf } from '@emend/table';

export const UNMATCHED = -1;

/** One column as the table has it, by row id, and as the file does. */
export interface Sides {
  readonly known: Column;
  readonly file: Column;
}

export interface Alike {
  /** By place among the ids, and among the rows. An id that is like no row may be in no group, which is −1. */
  readonly ofIds: Int32Array;
  readonly ofRows: Int32Array;
  readonly count: number;
}

/** Groups some rows of the table and some of the file by their texts in these columns. It is linear, and makes no strings. */
export function groupAlike(columns: readonly Sides[], ids: Uint32Array, rows: Uint32Array): Alike {
  let groups = { of: new Int32Array(ids.length + rows.length) as Int32Array, count: 1 };
  const codes = new Int32Array(groups.of.length);
  for (const column of columns) {
    const [known, file] = [keepRows(column.known, ids), keepRows(column.file, rows)];
    const inFile = textsOf(file).codesOf(textsOf(known));
    for (let place = 0; place < ids.length; place++) {
      codes[place] = inFile[known.codes[place]];
      if (codes[place] < 0) groups.of[place] = -1;
    }
    codes.set(file.codes, ids.length);
    groups = splitGroups(sortByGroup(groups), { of: codes, count: textsOf(file).length });
  }
  const { of, count } = groups;
  return { ofIds: of.subarray(0, ids.length), ofRows: of.subarray(ids.length), count };
}

/** For each of the rows in turn, the first of the ids that is like it and that no earlier row has taken. */
export function pairAlike(columns: readonly Sides[], ids: Uint32Array, rows: Uint32Array): Int32Array {
  if (rows.length === 0) return new Int32Array();
  const { ofIds, ofRows, count } = groupAlike(columns, ids, rows);
  const { rows: places, starts, counts } = sortByGroup({ of: ofIds, count });
  return ofRows.map((group) => {
    if (counts[group] === 0) return UNMATCHED;
    counts[group]--;
    return ids[places[starts[group]++]];
  });
}

export function everyRow(count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}
