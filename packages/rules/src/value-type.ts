import { z } from 'zod';
import { dateFormatFault, dateReader, ISO_DATE } from './date-format';

/** Each is named by how it writes the same number. Grouping is allowed, not demanded. */
export const NUMBER_FORMATS = {
  '1234.5': { decimal: '.', group: '' },
  '1,234.5': { decimal: '.', group: ',' },
  '1234,5': { decimal: ',', group: '' },
  '1.234,5': { decimal: ',', group: '.' },
  '1 234,5': { decimal: ',', group: ' ' },
} as const;

export type NumberFormat = keyof typeof NUMBER_FORMATS;

const numberFormat = z
  .enum(Object.keys(NUMBER_FORMATS) as NumberFormat[], 'Choose how the numbers are written.')
  .default('1234.5');

const dateFormat = z
  .string('Give the date format.')
  .max(40, { error: 'A date format can have at most 40 characters.', abort: true })
  .superRefine((format, context) => {
    const message = dateFormatFault(format);
    if (message) context.addIssue({ code: 'custom', message, continue: false });
  })
  .default(ISO_DATE);

const quantities = [
  z.object({ type: z.enum(['integer', 'number']), format: numberFormat }),
  z.object({ type: z.literal('date'), format: dateFormat }),
] as const;

export const quantitySchema = z.discriminatedUnion('type', quantities, 'Choose numbers or dates.');

export const comparableSchema = z.discriminatedUnion(
  'type',
  [...quantities, z.object({ type: z.literal('text') })],
  'Choose text, numbers or dates.',
);

export const valueTypeSchema = z.discriminatedUnion(
  'type',
  [...quantities, z.object({ type: z.enum(['email', 'url', 'uuid']) })],
  'Choose a type.',
);

export type Quantity = z.infer<typeof quantitySchema>;
export type Comparable = z.infer<typeof comparableSchema>;
export type ValueType = z.infer<typeof valueTypeSchema>;

function numberReader(format: NumberFormat, isWhole: boolean): (value: string) => number {
  const { decimal, group } = NUMBER_FORMATS[format];
  // Spreadsheets group with no-break spaces.
  const separator = group === ' ' ? '[ \\u00a0\\u202f]' : `[${group}]`;
  const digits = group ? `(?:[1-9]\\d{0,2}(?:${separator}\\d{3})+|\\d+)` : '\\d+';
  const fractional = `(?:${digits}(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:[eE][-+]?\\d+)?`;
  const whole = new RegExp(`^[-+]?${isWhole ? digits : fractional}$`);
  const separators = new RegExp(separator, 'g');
  const plain = (value: string) =>
    format === '1234.5' ? value : value.replace(separators, '').replace(decimal, '.');
  return (value) => (whole.test(value) ? Number(plain(value)) : Number.NaN);
}

/** Reads a value as a number to compare by, or NaN if it is not of this type. Nothing is trimmed or guessed. */
export const readerOf = (as: Quantity): ((value: string) => number) =>
  as.type === 'date' ? dateReader(as.format) : numberReader(as.format, as.type === 'integer');

const LONGEST_EMAIL = 254;

export function typeTest(as: ValueType): (value: string) => boolean {
  if ('format' in as) {
    const read = readerOf(as);
    return (value) => !Number.isNaN(read(value));
  }
  if (as.type === 'email') return (value) => value.length <= LONGEST_EMAIL && z.regexes.email.test(value);
  if (as.type === 'uuid') return (value) => z.regexes.guid.test(value);
  return (value) => !/\s/.test(value) && URL.canParse(value);
}

const VALUE_TYPES = {
  integer: 'a whole number',
  number: 'a number',
  date: 'a date',
  email: 'an e-mail address',
  url: 'a URL',
  uuid: 'a UUID',
} as const;

/** "a date written DD/MM/YYYY". */
export function describeType(as: ValueType): string {
  if (as.type === 'date') return `a ${/[YMD]|ISO/.test(as.format) ? 'date' : 'time'} written as ${as.format}`;
  if (!('format' in as) || as.format === '1234.5') return VALUE_TYPES[as.type];
  return `${VALUE_TYPES[as.type]} written like ${as.type === 'integer' ? as.format.slice(0, -2) : as.format}`;
}
