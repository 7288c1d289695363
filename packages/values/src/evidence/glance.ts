// Quick looks at a sample, by which a type tells whether it suits a column.
import { isNull } from '@emend/text';
import { memoWeakly } from '../memo';
import type { Sample } from '../sample';
import { shareOf, type Values } from './tally';

/** Enough values to tell what a column mostly holds. */
const GLANCE = 40;

const filledAmong = (values: Values): Values => values.filter(({ text }) => !isNull(text));

export const filledOf = memoWeakly(({ values }: Sample) => filledAmong(values));

/** The commonest filled values: enough to rule most types out. */
export const commonestOf = memoWeakly(({ values }: Sample) =>
  filledAmong(values.toSorted((a, b) => b.count - a.count).slice(0, GLANCE)),
);

/** Roughly the share of the rows that match, from a few values at even steps. */
export function glanceAt({ values }: Pick<Sample, 'values'>, pattern: RegExp): number {
  const step = Math.ceil(values.length / GLANCE);
  const few = step > 1 ? values.filter(({ count }, at) => count > step || at % step === 0) : values;
  return shareOf(few, pattern);
}

/** The header's words in small letters, apart: "homePhone_2" is "home phone 2". */
export const hintOf = memoWeakly(({ header }: Sample) =>
  header
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.-]/g, ' ')
    .toLowerCase(),
);
