import { counted, listed } from '@emend/text/words';

const LONGEST_QUOTE = 80;
const LISTED_VALUES = 8;

export const quote = (value: string): string =>
  `“${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE).toWellFormed()}…` : value}”`;

/** "“a”, “b” or 12 other values". */
export function alternatives(values: readonly string[]): string {
  const others = values.length - LISTED_VALUES;
  const shown = values.slice(0, LISTED_VALUES).map(quote);
  return listed(others > 0 ? [...shown, counted(others, 'other value')] : shown, 'or');
}
