/** "1,200". Whole numbers do without Intl, whose first use costs a short command some 15 ms. */
export function figure(amount: number): string {
  if (!Number.isSafeInteger(amount)) return amount.toLocaleString('en');
  if (Math.abs(amount) < 1000) return String(amount);
  return `${figure(Math.trunc(amount / 1000))},${String(Math.abs(amount % 1000)).padStart(3, '0')}`;
}

/** "1 row", "1,200 rows". */
export const counted = (amount: number, noun: string): string =>
  `${figure(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** "500 MB", "1.7 GB". */
export const byteSize = (bytes: number): string =>
  bytes < 2 ** 30
    ? `${figure(Math.round(bytes / 2 ** 20))} MB`
    : `${Number((bytes / 2 ** 30).toFixed(1))} GB`;

/** "a, b and c". */
export const listed = (items: readonly string[], word: 'and' | 'or' = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;

export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');

/** "92%", to the nearest. Only all is "100%" and only none is "0%": what is close reads ">99%" or "<1%". */
export function percent(share: number, round = Math.round): string {
  // Without the noise of floating point, in which 0.285 falls short of a half and a sum may fall short of 1.
  const exact = Number((100 * share).toFixed(9));
  const whole = round(exact);
  if (whole === 0 && exact > 0) return '<1%';
  return whole === 100 && exact < 100 ? '>99%' : `${whole}%`;
}

/** A confidence is rounded down, or one that falls short of a threshold such as 90% would seem to meet it. */
export const sureness = (confidence: number): string => percent(confidence, Math.floor);
