import { z } from 'zod';
import { type Column, isBlank, textsOf } from './table';

/** How a condition reads between a column's title and its value. */
export const OPERATORS = {
  is: 'is',
  isNot: 'is not',
  contains: 'contains',
  startsWith: 'starts with',
  atLeast: 'is at least',
  atMost: 'is at most',
  isBlank: 'is blank',
  isNotBlank: 'is not blank',
} as const;

export type Operator = keyof typeof OPERATORS;

export const takesValue = (operator: Operator): boolean =>
  operator !== 'isBlank' && operator !== 'isNotBlank';

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)\s*$/;

const conditionSchema = z.object({
  /** Whatever the caller knows columns by. */
  column: z.int32().nonnegative(),
  operator: z.enum(Object.keys(OPERATORS) as Operator[]),
  value: z.string().max(1000, 'A condition’s value can have at most 1,000 characters.').default(''),
});

/** The rows that meet every condition. With none, that is all rows. */
export const rowFilterSchema = z.array(conditionSchema).max(20, 'A filter can have at most 20 conditions.');

export type Condition = z.infer<typeof conditionSchema>;
export type RowFilter = readonly Condition[];

/** A number is a bound for numbers only. Any other bound is compared as text, which suits ISO dates. */
function isWithin(value: string, bound: string, sign: 1 | -1): boolean {
  if (DECIMAL.test(bound)) return DECIMAL.test(value) && sign * (Number(value) - Number(bound)) >= 0;
  return !isBlank(value) && (sign > 0 ? value >= bound : value <= bound);
}

const TESTS: Record<Operator, (value: string, given: string) => boolean> = {
  is: (value, given) => value === given,
  isNot: (value, given) => value !== given,
  contains: (value, given) => value.toLowerCase().includes(given.toLowerCase()),
  startsWith: (value, given) => value.toLowerCase().startsWith(given.toLowerCase()),
  atLeast: (value, given) => isWithin(value, given, 1),
  atMost: (value, given) => isWithin(value, given, -1),
  isBlank,
  isNotBlank: (value) => !isBlank(value),
};

/** One byte a row, 1 where the row passes. Each distinct value is tested once. */
export function filterRows(
  filter: RowFilter,
  rowCount: number,
  columnOf: (column: number) => Column,
): Uint8Array<ArrayBuffer> {
  const mask = new Uint8Array(rowCount).fill(1);
  for (const { column, operator, value: given } of filter) {
    const tested = columnOf(column);
    const [texts, codes] = [textsOf(tested), tested.codes];
    const passes = new Uint8Array(texts.length).map((_, code) =>
      Number(TESTS[operator](texts.at(code), given)),
    );
    for (let row = 0; row < rowCount; row++) mask[row] &= passes[codes[row]];
  }
  return mask;
}

/** "City is “Leeds” and Total is at least “100”". */
export const describeFilter = (filter: RowFilter, titleOf: (column: number) => string): string =>
  filter
    .map(({ column, operator, value }) =>
      [titleOf(column), OPERATORS[operator], ...(takesValue(operator) ? [`“${value}”`] : [])].join(' '),
    )
    .join(' and ');
