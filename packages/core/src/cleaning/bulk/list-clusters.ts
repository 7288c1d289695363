import { clusterValues, SIMILARITIES } from '@emend/fixes';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf } from '../../platform/table/head';
import { separatorSchema } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { fixRequestSchema } from './plan-fix';
import { readScope, readValueCounts, refuseFixError, type Scope } from './view-values';

/** Only spellings that are shown are merged. The rarer ones come up once these are gone. */
const MAX_MEMBERS = 30;
const BYTES_PER_MEMBER = 100;

const schema = fixRequestSchema.pick({ tableId: true, basedOn: true, view: true }).extend({
  columnId: field.index,
  similarity: z.enum(SIMILARITIES),
  separator: separatorSchema,
  offset: field.index.default(0),
  limit: z.int().min(1).max(500),
});

export const clustering = heavyWork(
  'list-clusters',
  async (
    services,
    { scope, columnId, similarity, separator, offset, limit }: z.output<typeof schema> & { scope: Scope },
  ) => {
    const clusters = await services.cache
      .load(
        `clusters/${columnOf(scope.table, columnId).id}/${scope.key}/${similarity}/${separator ?? ''}`,
        async () => {
          const value = clusterValues(
            await readValueCounts(services, scope, columnId, separator),
            similarity,
          );
          return { value, bytes: BYTES_PER_MEMBER * value.flat().length };
        },
      )
      .catch(refuseFixError);
    return {
      total: clusters.length,
      clusters: clusters.slice(offset, offset + limit).map((members) => ({
        members: members.slice(0, MAX_MEMBERS),
        unshownCount: Math.max(0, members.length - MAX_MEMBERS),
      })),
    };
  },
);

/** A page of the groups of similar spellings in a column, within the view. */
export const listClusters = defineUseCase(schema, async (context, input) => {
  const table = atVersion((await authorise(context, input.tableId, 'repair')).table, input.basedOn);
  const scope = await readScope(context, table, input.view);
  return offload(context, clustering, areLarge([table]), { ...input, scope });
});
