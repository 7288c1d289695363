import { CELL_STATUSES } from '@emend/core/requests';
import type { View } from '@emend/core/view';
import { z } from 'zod';
import { column, id } from './fields';

const exclude = z.boolean().optional().describe('Takes the rows that do not pass.');
const values = z.array(z.string()).min(1);

export const separator = z
  .string()
  .min(1)
  .optional()
  .describe('Takes each cell as a list, and goes by its items, without the spaces around them.');

const facet = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('value'), column, values, separator, exclude }),
  z.object({
    kind: z.literal('shape'),
    column,
    values: values.describe('`A` is a run of capitals, `a` a run of other letters and `9` a digit.'),
    exclude,
  }),
  z
    .object({
      kind: z.literal('range'),
      column,
      scale: z.enum(['number', 'date']),
      from: z.string().optional(),
      to: z.string().optional(),
      exclude,
    })
    .describe('Its ends are included. Write them plainly, as `1200` or `2026-12-28`.'),
  z.object({ kind: z.literal('blank'), column, exclude }),
  z.object({
    kind: z.literal('state'),
    column: column.optional().describe('By default, any cell of the row will do.'),
    values: z.array(z.enum(CELL_STATUSES)).min(1),
    exclude,
  }),
  z.object({ kind: z.literal('rule'), ruleId: id, exclude }).describe('The rows that break it.'),
]);

export const view = z
  .object({
    facets: z.array(facet).optional(),
    search: z.string().optional().describe('Text that some cell of the row holds, in any case.'),
  })
  .meta({ id: 'View' })
  .optional()
  .describe('Only the rows that pass every facet and the search. By default, all rows.');

/** As the use-cases take it, which check its limits. */
export const viewOf = ({ facets = [], search = '' }: z.output<typeof view> = {}): View => ({
  facets: facets.map((facet) =>
    'column' in facet ? { ...facet, columnId: facet.column } : facet,
  ) as View['facets'],
  search,
});
