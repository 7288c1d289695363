import { TYPE_NAMES } from '@emend/values/settings';
import { z } from 'zod';
import { column, separator, text, value } from './fields';

const exclude = z.boolean().optional();
const values = z.array(value).min(1);
const bound = text(1000, 'The end of a range').optional();

/** How a column is read whose values are not plain numbers or ISO dates: as if it had this header and these rows. */
const readingSchema = z.strictObject({
  type: z.enum(TYPE_NAMES),
  header: value.optional(),
  like: z.array(value).max(300),
});

/** The facets that go by values alone, and so mean the same in any file. */
const conditionSchema = z.discriminatedUnion('kind', [
  /** With a separator, the cell is a list that has one of the values as an item. */
  z.strictObject({
    kind: z.literal('value'),
    column,
    values,
    separator: separator.min(1, 'Give a separator.').optional(),
    exclude,
  }),
  z.strictObject({ kind: z.literal('shape'), column, values, exclude }),
  z.strictObject({
    kind: z.literal('range'),
    column,
    scale: z.enum(['number', 'date']),
    from: bound,
    to: bound,
    reading: readingSchema.optional(),
    exclude,
  }),
  z.strictObject({ kind: z.literal('blank'), column, exclude }),
  z.strictObject({ kind: z.literal('search'), columns: z.array(column), text: text(1000, 'A search') }),
]);

/** The rows that meet every condition. Left out, it is all rows. */
export const where = z.array(conditionSchema).max(22).optional();

export type Condition = z.output<typeof conditionSchema>;
export type Reading = z.output<typeof readingSchema>;
