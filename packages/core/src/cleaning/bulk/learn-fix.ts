import { type Example, examplesSchema, learnFixes } from '@emend/fixes';
import { authorise } from '../../access/authorise';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import { atVersion } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { fixRequestSchema } from './plan-fix';
import { readScope, readValueCounts, type Scope } from './view-values';

export const learning = heavyWork(
  'learn-fix',
  async (services, { scope, columnId, examples }: { scope: Scope; columnId: number; examples: Example[] }) =>
    learnFixes(examples, await readValueCounts(services, scope, columnId)),
);

/** The rules that fit some examples, the likeliest for this column first. */
export const learnFix = defineUseCase(
  fixRequestSchema
    .pick({ tableId: true, basedOn: true, view: true })
    .extend({ columnId: field.index, examples: examplesSchema }),
  async (context, { tableId, basedOn, view, columnId, examples }) => {
    const table = atVersion((await authorise(context, tableId, 'repair')).table, basedOn);
    const scope = await readScope(context, table, view);
    return offload(context, learning, areLarge([table]), { scope, columnId, examples });
  },
);
