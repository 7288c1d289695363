const LONGEST_QUOTE = 80;
const LISTED_VALUES = 8;

export const quote = (value: string): string =>
  `“${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE).toWellFormed()}…` : value}”`;

export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b and c". */
export const listed = (items: readonly string[], word = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;

/** "“a”, “b” or 12 other values". */
export function alternatives(values: readonly string[]): string {
  const others = values.length - LISTED_VALUES;
  const shown = values.slice(0, LISTED_VALUES).map(quote);
  return listed(others > 0 ? [...shown, counted(others, 'other value')] : shown, 'or');
}
