import { isBlank } from '@emend/table';
import { joinValues } from './limits';
import type { Combiner } from './row-groups';
import type { MERGE_RULES } from './schema';
import { quoteAll } from './words';

const NUMBER = /^([-+]?)(?=\.?\d)(\d{0,100})(?:\.(\d{0,100}))?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;

const ofFilled =
  (combine: Combiner): Combiner =>
  (values) => {
    const filled = values.filter((value) => !isBlank(value));
    return filled.length > 0 ? combine(filled) : values[0];
  };

/** Of equals, the first. */
const best = (values: readonly string[], compare: (a: string, b: string) => number) =>
  values.reduce((kept, value) => (compare(value, kept) > 0 ? value : kept));

/** Plain numbers as whole numbers of their smallest decimal place. Undefined if any is something else. */
function inUnits(values: readonly string[]) {
  const numbers = values.map((value) => NUMBER.exec(value.trim()));
  if (!numbers.every((number) => number !== null)) return undefined;
  const decimals = numbers.reduce((most, [, , , fraction = '']) => Math.max(most, fraction.length), 0);
  const units = numbers.map(([, sign, whole, fraction = '']) =>
    BigInt(sign + whole + fraction.padEnd(decimals, '0')),
  );
  return { units, decimals };
}

const sum: Combiner = (values) => {
  if (values.length === 1) return values[0];
  const numbers = inUnits(values);
  if (!numbers) return { reason: `Only plain numbers can be added up, and these were ${quoteAll(values)}.` };
  const total = numbers.units.reduce((a, b) => a + b);
  const digits = String(total < 0n ? -total : total).padStart(numbers.decimals + 1, '0');
  const point = digits.length - numbers.decimals;
  return `${total < 0n ? '-' : ''}${digits.slice(0, point)}${numbers.decimals > 0 ? '.' : ''}${digits.slice(point)}`;
};

/** Text has no order that is safe for "£900" and "£1,000", or for "2/1/2024" and "1/2/2025". */
const extreme =
  (sign: 1 | -1): Combiner =>
  (values) => {
    const sizes =
      inUnits(values)?.units ?? (values.every((value) => ISO_DATE.test(value)) ? values : undefined);
    if (sizes)
      return values[
        sizes
          .map((_, at) => at)
          .reduce((a, b) => ((sign > 0 ? sizes[b] > sizes[a] : sizes[b] < sizes[a]) ? b : a))
      ];
    if (new Set(values).size === 1) return values[0];
    return { reason: `Only plain numbers or ISO dates can be compared, and these were ${quoteAll(values)}.` };
  };

export const COMBINERS: Record<(typeof MERGE_RULES)[number], Combiner> = {
  commonest: ofFilled((values) => {
    const counts = new Map<string, number>();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    return best(values, (a, b) => (counts.get(a) as number) - (counts.get(b) as number));
  }),
  first: (values) => values[0],
  firstFilled: ofFilled((values) => values[0]),
  lastFilled: ofFilled((values) => values[values.length - 1]),
  longest: ofFilled((values) => best(values, (a, b) => a.length - b.length)),
  highest: ofFilled(extreme(1)),
  lowest: ofFilled(extreme(-1)),
  sum: Object.assign(ofFilled(sum), { addsUp: true }),
  list: ofFilled((values) => joinValues([...new Set(values)], '; ')),
};

/** For a column that was not meant to differ within a group. */
export const theOnlyValue = ofFilled((values) => {
  const distinct = [...new Set(values)];
  return distinct.length === 1 ? distinct[0] : { reason: `The joined rows had ${quoteAll(distinct)} here.` };
});
