import { rowFilterSchema } from '@emend/table/row-filter';
import { z } from 'zod';
import { comparableSchema, describeType, quantitySchema, readerOf, valueTypeSchema } from './value-type';

/** How a comparison reads between two columns. */
export const COMPARISONS = {
  equal: 'the same as',
  notEqual: 'different from',
  less: 'less than',
  atMost: 'at most',
  greater: 'greater than',
  atLeast: 'at least',
} as const;

export type Comparator = keyof typeof COMPARISONS;

const MAX_COLUMNS = 10;

const isDistinct = (items: readonly unknown[]) => new Set(items).size === items.length;

const column = z.int32('Choose a column.').nonnegative('Choose a column.');
const text = z.string('Give a value.').max(1000, 'A value can have at most 1,000 characters.');

const columns = z
  .array(column, 'Choose at least one column.')
  .min(1, 'Choose at least one column.')
  .max(MAX_COLUMNS, `Choose at most ${MAX_COLUMNS} columns.`)
  .refine(isDistinct, 'Choose each column only once.');

const blanks = z.enum(['skip', 'flag'], 'Say whether blanks are skipped or flagged.');

const common = {
  /** The rule speaks only of the rows that pass. */
  where: rowFilterSchema.default([]),
  /** A row with a blank is never compared. `flag` also makes the blank a violation. */
  blanks: blanks.default('skip'),
  /** What counts as blank besides empty text and white space, such as "NA". */
  missingValues: z.array(text).max(50, 'At most 50 values can count as blank.').default([]),
};

const required = z.object({
  kind: z.literal('required'),
  column,
  ...common,
  blanks: z.literal('flag', 'A required column cannot skip blanks.').default('flag'),
});

const unique = z.object({ kind: z.literal('unique'), columns, ...common, blanks: blanks.default('flag') });

const type = z.object({ kind: z.literal('type'), column, as: valueTypeSchema, ...common });

const pattern = z.object({
  kind: z.literal('pattern'),
  column,
  /** RE2 syntax. The whole value must match. */
  pattern: z
    .string('Give a pattern.')
    .min(1, 'Give a pattern.')
    .max(500, 'A pattern can have at most 500 characters.'),
  ...common,
});

/** Written as the column's own values are. */
const bound = z.object({ value: text, exclusive: z.boolean().default(false) });

const range = z
  .object({
    kind: z.literal('range'),
    column,
    as: quantitySchema,
    min: bound.optional(),
    max: bound.optional(),
    ...common,
  })
  .superRefine(({ as, min, max }, context) => {
    const refuse = (end: string, message: string) =>
      context.addIssue({ code: 'custom', path: [end], message });
    const read = readerOf(as);
    if (!min && !max) refuse('min', 'Give a lowest value, a highest value or both.');
    for (const [end, given] of Object.entries({ min, max })) {
      if (given && Number.isNaN(read(given.value)))
        refuse(end, `“${given.value}” is not ${describeType(as)}.`);
    }
    if (!min || !max) return;
    const [low, high] = [read(min.value), read(max.value)];
    if (low > high || (low === high && (min.exclusive || max.exclusive))) {
      refuse('max', 'No value can lie between these limits.');
    }
  });

const characters = z.int32('Give a whole number of characters.').nonnegative('A length cannot be negative.');

const length = z
  .object({
    kind: z.literal('length'),
    column,
    min: characters.optional(),
    max: characters.optional(),
    ...common,
  })
  .refine(({ min, max }) => min !== undefined || max !== undefined, {
    path: ['min'],
    error: 'Give a shortest length, a longest length or both.',
  })
  .refine(({ min = 0, max = Infinity }) => min <= max, {
    path: ['max'],
    error: 'The longest length is below the shortest.',
  });

const allowedValues = z.object({
  kind: z.literal('allowedValues'),
  column,
  values: z
    .array(text, 'List at least one value.')
    .min(1, 'List at least one value.')
    .max(1000, 'List at most 1,000 values. For more, look them up in a reference table.'),
  ...common,
});

/** A column of this table, and its counterpart in the other. */
const pairs = z
  .array(z.object({ column, reference: column }), 'Choose the columns to match.')
  .max(MAX_COLUMNS, `Choose at most ${MAX_COLUMNS} pairs of columns.`);

const lookup = z
  .object({
    kind: z.literal('lookup'),
    keys: pairs.min(1, 'Choose at least one column to look up.'),
    /** These must agree with the row that the keys find. */
    agree: pairs.default([]),
    ...common,
  })
  .refine(({ keys, agree }) => isDistinct([...keys, ...agree].map((pair) => pair.column)), {
    path: ['keys'],
    error: 'Choose each column only once.',
  });

const predicate = z.object({
  left: column,
  operator: z.enum(Object.keys(COMPARISONS) as Comparator[], 'Choose how to compare.'),
  right: column,
  as: comparableSchema,
});

const comparison = z
  .object({ kind: z.literal('comparison'), ...predicate.shape, ...common })
  .refine(({ left, right }) => left !== right, { path: ['right'], error: 'Choose two different columns.' });

const dependency = z
  .object({ kind: z.literal('dependency'), left: columns, right: column, ...common })
  .refine(({ left, right }) => !left.includes(right), {
    path: ['right'],
    error: 'A column cannot determine itself.',
  });

const denial = z.object({
  kind: z.literal('denial'),
  /** No two rows may meet them all, with `left` read in one row and `right` in the other. */
  predicates: z
    .array(predicate, 'Add at least one comparison.')
    .min(1, 'Add at least one comparison.')
    .max(6, 'A rule can have at most 6 comparisons.'),
  ...common,
});

/** A rule as it is stored. Columns are whatever numbers the caller knows them by. */
export const ruleSchema = z.discriminatedUnion(
  'kind',
  [required, unique, type, pattern, range, length, allowedValues, lookup, comparison, dependency, denial],
  'Choose a kind of rule.',
);

export type Rule = z.output<typeof ruleSchema>;
/** A rule before its defaults are filled in. */
export type RuleInput = z.input<typeof ruleSchema>;
export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;
export type Predicate = z.infer<typeof predicate>;
