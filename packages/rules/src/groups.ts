import type { Column } from '@emend/table';
import { type Groups, sortByGroup, splitGroups } from '@emend/table';

/** Codes below `values.length`, whatever they stand for. */
export interface Coded {
  readonly codes: Column['codes'] | Int32Array;
  readonly values: { readonly length: number };
}

/** One row of each group, or -1. */
export function membersOf({ of, count }: Groups): Int32Array {
  const members = new Int32Array(count).fill(-1);
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) members[of[row]] = row;
  return members;
}

/** Splits each group by a further column. */
export const refine = (groups: Groups, { codes, values }: Coded): Groups =>
  splitGroups(sortByGroup(groups), { of: codes, count: values.length });

/** The rows of the mask, grouped by all the columns. With no columns they make one group. */
export function groupRows(mask: Uint8Array, [first, ...rest]: readonly Coded[]): Groups {
  const of = new Int32Array(mask.length);
  for (let row = 0; row < mask.length; row++) of[row] = mask[row] ? (first ? first.codes[row] : 0) : -1;
  return rest.reduce(refine, { of, count: first ? first.values.length : 1 });
}

function concatenated(first: ArrayLike<number>, second: ArrayLike<number>): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Groups two sets of rows together, so that a row of each with equal codes gets the same number. */
export function joinRows(masks: [Uint8Array, Uint8Array], keys: readonly [Coded, Coded][]): [Groups, Groups] {
  const mask = new Uint8Array(masks[0].length + masks[1].length);
  mask.set(masks[0]);
  mask.set(masks[1], masks[0].length);
  const stacked = keys.map(([ours, theirs]) => ({
    codes: concatenated(ours.codes, theirs.codes),
    values: ours.values,
  }));
  const { of, count } = groupRows(mask, stacked);
  return [
    { of: of.subarray(0, masks[0].length), count },
    { of: of.subarray(masks[0].length), count },
  ];
}

export function gathered(from: Int32Array, indexes: Uint32Array | Int32Array): Int32Array {
  const picked = new Int32Array(indexes.length);
  for (let at = 0; at < indexes.length; at++) picked[at] = from[indexes[at]];
  return picked;
}

export const recoded = ({ codes }: Column, newCodes: Int32Array, length: number): Coded => ({
  codes: gathered(newCodes, codes),
  values: { length },
});

/** Two columns in one numbering, in which codes are equal if their text is. */
export function sharedCodes(ours: Column, theirs: Column): [Coded, Coded] {
  if (ours.values === theirs.values) return [ours, theirs];
  // Only the smaller dictionary is indexed. What it lacks is numbered after it.
  const isOursSmaller = ours.values.length <= theirs.values.length;
  const [small, large] = isOursSmaller ? [ours, theirs] : [theirs, ours];
  const codeOf = new Map<string, number>();
  for (let code = 0; code < small.values.length; code++) codeOf.set(small.values[code], code);
  let length = small.values.length;
  const newCodes = new Int32Array(large.values.map((value) => codeOf.get(value) ?? length++));
  const [kept, translated] = [{ codes: small.codes, values: { length } }, recoded(large, newCodes, length)];
  return isOursSmaller ? [kept, translated] : [translated, kept];
}
