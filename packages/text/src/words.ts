/** "1,200". Whole numbers do without Intl, whose first use costs a short command some 15 ms. */
export const figure = (amount: number): string =>
  Number.isInteger(amount) ? String(amount).replace(/\B(?=(\d{3})+$)/g, ',') : amount.toLocaleString('en');

/** "1 row", "1,200 rows". */
export const counted = (amount: number, noun: string): string =>
  `${figure(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** "a, b and c". */
export const listed = (items: readonly string[], word: 'and' | 'or' = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;

export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');
