import { examplesSchema, learnFixes } from '@emend/fixes';
import { authorise } from '../../access/authorise';
import { atVersion } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { fixRequestSchema } from './plan-fix';
import { readScope, readValueCounts } from './view-values';

/** The rules that fit some examples, the likeliest for this column first. */
export const learnFix = defineUseCase(
  fixRequestSchema
    .pick({ tableId: true, basedOn: true, view: true })
    .extend({ columnId: field.index, examples: examplesSchema }),
  async (context, { tableId, basedOn, view, columnId, examples }) => {
    const table = atVersion((await authorise(context, tableId, 'repair')).table, basedOn);
    return learnFixes(
      examples,
      await readValueCounts(context, await readScope(context, table, view), columnId),
    );
  },
);
