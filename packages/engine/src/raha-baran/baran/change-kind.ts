import { foldLetters, isNull, tidySpaces, typoOf } from '@emend/text';
import type { ColumnFormat } from '@emend/values';
import { keepsMeaning } from '../../types/keeps-meaning';

/**
 * What a change does to a cell. The first two keep its meaning. To `reshape` is to add, drop or move whole words
 * and numbers, and to `replace` is anything else.
 */
export type ChangeKind = 'spaces' | 'tidying' | 'fill' | 'erase' | 'typo' | 'reshape' | 'replace';

export const isTidying = (kind: ChangeKind): boolean => kind === 'spaces' || kind === 'tidying';

/** Shorter texts are all spelt alike. */
const MIN_TYPO_LENGTH = 3;
const PART = /\p{L}+|\d+(?:[.,]\d+)?/gu;

const isMisspelling = (before: string, after: string) =>
  Math.min(before.length, after.length) >= MIN_TYPO_LENGTH && typoOf(after, before)?.onlyDigits === false;

const partsOf = (text: string) => (foldLetters(text).match(PART) ?? []).map((part) => Number(part) || part);
const isWithin = (some: readonly unknown[], all: readonly unknown[]) =>
  some.length > 0 && some.every((part) => all.includes(part));

/** `isCommoner` says whether the column holds `after` far more often than `before`. */
export function kindOfChange(
  format: ColumnFormat | undefined,
  before: string,
  after: string,
  isCommoner: boolean,
): ChangeKind {
  const tidy = tidySpaces(before);
  if (tidy === after) return 'spaces';
  // To add stray spaces is no tidying.
  if (before === tidySpaces(after)) return 'replace';
  if (keepsMeaning(format, before, after)) return 'tidying';
  if (isNull(tidy)) return 'fill';
  if (isNull(after)) return 'erase';
  // A date or a country that can be read is no typo of another, however alike they are spelt.
  if (isCommoner && isMisspelling(before, after) && !format?.restyle(before)) return 'typo';
  const [old, fresh] = [partsOf(before), partsOf(after)];
  return isWithin(fresh, old) || isWithin(old, fresh) ? 'reshape' : 'replace';
}
