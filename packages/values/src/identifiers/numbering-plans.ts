// What libphonenumber's metadata says of each calling code. Its parser is too slow for a million values.

import metadata from 'libphonenumber-js/min/metadata';
import { memo } from '../memo';

export interface NumberingPlan {
  /** What is dialled before a number from within the country, if anything. */
  readonly trunk: string;
  /** Of the numbers, without that. */
  readonly lengths: readonly number[];
  /** The sizes of the groups in which a number is usually written. */
  groupsOf(digits: string): readonly number[];
}

type Format = [pattern: string, template: string, leadingDigits?: string[], ...rest: unknown[]];
type Country = [
  code: string,
  exit: string,
  pattern: string,
  lengths: number[],
  formats: Format[] | 0,
  trunk?: string | 0,
];

function planOf([, , , lengths, formats, trunk]: Country): NumberingPlan {
  const rules = (formats || []).map(([pattern, , leading]) => ({
    pattern: new RegExp(`^(?=${leading?.at(-1) ?? ''})${pattern}$`),
    groupsByLength: [] as number[][],
  }));
  return {
    trunk: trunk || '',
    lengths,
    groupsOf(digits) {
      const rule = rules.find(({ pattern }) => pattern.test(digits));
      if (!rule) return [digits.length];
      const { pattern, groupsByLength } = rule;
      groupsByLength[digits.length] ??= (pattern.exec(digits) ?? []).slice(1).map(({ length }) => length);
      return groupsByLength[digits.length];
    },
  };
}

/** The plan of the main country that has a calling code. */
export const planFor = memo((code: string): NumberingPlan | undefined => {
  const country = metadata.country_calling_codes[code]?.[0];
  return country && planOf(metadata.countries[country] as Country);
});
