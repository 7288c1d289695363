import { clusterValues, SIMILARITIES } from '@emend/fixes';
import { Texts } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { atVersion, columnOf } from '../../platform/table/head';
import { separatorSchema } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { readItemCounts } from '../explore/read-items';
import { fixRequestSchema } from './plan-fix';
import { readCodeCounts, readScope, refuseFixError, type Scope } from './view-values';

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

async function readSpellings(services: Services, scope: Scope, columnId: number, separator?: string) {
  const { texts, counts } = await readCodeCounts(services, scope, columnId);
  if (!separator) return { texts, counts };
  const items = await readItemCounts(texts, counts, separator);
  return { texts: new Texts([...items.keys()]), counts: Uint32Array.from(items.values()) };
}

export const clustering = heavyWork(
  'list-clusters',
  async (
    services,
    { scope, columnId, similarity, separator, offset, limit }: z.output<typeof schema> & { scope: Scope },
  ) => {
    const { texts, counts, starts, isComplete } = await services.cache
      .load(
        `clusters/${columnOf(scope.table, columnId).id}/${scope.key}/${similarity}/${separator ?? ''}`,
        async () => {
          const value = await clusterValues(
            await readSpellings(services, scope, columnId, separator),
            similarity,
          );
          return { value, bytes: BYTES_PER_MEMBER * value.counts.length };
        },
      )
      .catch(refuseFixError);
    const total = starts.length - 1;
    const clusters = Array.from(starts.subarray(offset, Math.min(total, offset + limit)), (start, at) => {
      const size = starts[offset + at + 1] - start;
      const members = Array.from({ length: Math.min(size, MAX_MEMBERS) }, (_, member) => ({
        value: texts.at(start + member),
        count: counts[start + member],
      }));
      return { members, unshownCount: size - members.length };
    });
    return { total, clusters, isComplete };
  },
);

/** A page of the groups of similar spellings in a column, within the view. */
export const listClusters = defineUseCase(schema, async (context, input) => {
  const table = atVersion((await authorise(context, input.tableId, 'repair')).table, input.basedOn);
  const scope = await readScope(context, table, input.view);
  return offload(context, clustering, areLarge([table]), { ...input, scope });
});
