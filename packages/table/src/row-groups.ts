/** A partition of some of the rows. */
export interface Groups {
  /** Each row's group, or -1 for a row that is left out. */
  readonly of: Int32Array;
  /** Above every group's number. Some groups may be empty. */
  readonly count: number;
}

/** Rows laid out group after group, in row order within each. */
export interface SortedRows {
  readonly rows: Uint32Array;
  /** For each group, its size and where its rows start. */
  readonly counts: Uint32Array;
  readonly starts: Uint32Array;
}

type AnyGroups = { readonly of: Int32Array | Uint32Array; readonly count: number };

const ownWords = (length: number): Uint32Array => new Uint32Array(length);

export function sizesOf({ of, count }: AnyGroups, allocate = ownWords): Uint32Array {
  const sizes = allocate(count);
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) sizes[of[row]]++;
  return sizes;
}

/** A counting sort: O(rows). A column's codes will do as groups. */
export function sortByGroup(groups: AnyGroups, allocate = ownWords): SortedRows {
  const { of, count } = groups;
  const counts = sizesOf(groups, allocate);
  const starts = allocate(count);
  let total = 0;
  for (let group = 0; group < count; group++) {
    starts[group] = total;
    total += counts[group];
  }
  const rows = allocate(total);
  const next = starts.slice();
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) rows[next[of[row]]++] = row;
  return { counts, starts, rows };
}

export const rowsWith = ({ rows, starts, counts }: SortedRows, group: number): Uint32Array =>
  rows.subarray(starts[group], starts[group] + counts[group]);

/** Splits each group by a further column's codes, in linear time and without hashing. */
export function splitGroups(
  { rows, starts, counts }: SortedRows,
  by: AnyGroups,
  allocate = ownWords,
): Groups {
  const codes = by.of;
  const of = new Int32Array(allocate(codes.length).buffer).fill(-1);
  // For each code, the latest group made from it. One below `first` is part of an earlier group.
  const latest = new Int32Array(by.count).fill(-1);
  let count = 0;
  for (let group = 0; group < counts.length; group++) {
    const first = count;
    for (let at = starts[group], end = at + counts[group]; at < end; at++) {
      const code = codes[rows[at]];
      if (latest[code] < first) latest[code] = count++;
      of[rows[at]] = latest[code];
    }
  }
  return { of, count };
}
