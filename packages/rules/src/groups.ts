import type { Column } from '@emend/table';
import { type Groups, sortByGroup, splitGroups, textsOf } from '@emend/table';

/** Codes below `values.length`, whatever they stand for. */
export interface Coded {
  readonly codes: Column['codes'] | Int32Array;
  readonly values: { readonly length: number };
  /** Of a long column, whose `values` are costly. */
  readonly packed?: { readonly length: number };
}

export const codeCount = (coded: Coded): number => (coded.packed ?? coded.values).length;

/** One row of each group, or -1. */
export function membersOf({ of, count }: Groups): Int32Array {
  const members = new Int32Array(count).fill(-1);
  for (let row = 0; row < of.length; row++) if (of[row] >= 0) members[of[row]] = row;
  return members;
}

/** Splits each group by a further column. */
export const refine = (groups: Groups, coded: Coded): Groups =>
  splitGroups(sortByGroup(groups), { of: coded.codes, count: codeCount(coded) });

/** The rows of the mask, grouped by all the columns. With no columns they make one group. */
export function groupRows(mask: Uint8Array, [first, ...rest]: readonly Coded[]): Groups {
  const of = new Int32Array(mask.length);
  for (let row = 0; row < mask.length; row++) of[row] = mask[row] ? (first ? first.codes[row] : 0) : -1;
  return rest.reduce(refine, { of, count: first ? codeCount(first) : 1 });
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
    values: { length: codeCount(ours) },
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
  if (textsOf(ours) === textsOf(theirs)) return [ours, theirs];
  // Only the smaller dictionary is indexed. What it lacks is numbered after it.
  const isOursSmaller = codeCount(ours) <= codeCount(theirs);
  const [small, large] = isOursSmaller ? [ours, theirs] : [theirs, ours];
  const newCodes = textsOf(small).codesOf(textsOf(large));
  let length = codeCount(small);
  for (let code = 0; code < newCodes.length; code++) if (newCodes[code] < 0) newCodes[code] = length++;
  const [kept, translated] = [{ codes: small.codes, values: { length } }, recoded(large, newCodes, length)];
  return isOursSmaller ? [kept, translated] : [translated, kept];
}
