import { offerSplits } from '@emend/recipe';
import { RuleError } from '@emend/rules';
import { isBlank } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import { atVersion } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { fixRequestSchema } from '../bulk/plan-fix';
import { readScope, readValueCounts, type Scope } from '../bulk/view-values';
import { countAtSeparator, countByPattern, guessSeparator, spreadOver } from './guess-parts';

const MAX_LENGTH = 1000;
const MAX_EXAMPLES = 10;

const text = z.string().max(MAX_LENGTH, 'A pattern or an example can have at most 1,000 characters.');

/** What the person has said so far. */
const givenSchema = z.object({
  columnId: field.index,
  separator: text.min(1).optional(),
  pattern: text.min(1).optional(),
  examples: z
    .array(z.object({ value: text, parts: z.array(text).max(100) }))
    .max(MAX_EXAMPLES)
    .default([]),
});

export const suggestingSplit = heavyWork(
  'suggest-split',
  async (services, { scope, columnId, ...given }: z.output<typeof givenSchema> & { scope: Scope }) => {
    const values = [...(await readValueCounts(services, scope, columnId)).keys()].filter(
      (value) => !isBlank(value),
    );
    const separator = given.separator ?? guessSeparator(values);
    try {
      return {
        separator,
        ...(given.pattern === undefined
          ? { partCount: countAtSeparator(values, separator), isCountFixed: false }
          : countByPattern(values, given.pattern)),
        /** To make examples of. */
        values: spreadOver(values, MAX_EXAMPLES).filter(({ length }) => length <= MAX_LENGTH),
        offers: offerSplits(given.examples, values),
      };
    } catch (error) {
      throw error instanceof RuleError ? new Refusal('invalid', error.message) : error;
    }
  },
);

/** What a form for splitting a column starts from: a separator, the number of parts, and the rules that fit some examples. */
export const suggestSplit = defineUseCase(
  fixRequestSchema.pick({ tableId: true, basedOn: true, view: true }).extend(givenSchema.shape),
  async (context, { tableId, basedOn, view, ...given }) => {
    const table = atVersion((await authorise(context, tableId, 'reshape')).table, basedOn);
    const scope = await readScope(context, table, view);
    return offload(context, suggestingSplit, areLarge([table]), { scope, ...given });
  },
);
