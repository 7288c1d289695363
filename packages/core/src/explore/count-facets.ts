import { RuleError } from '@emend/rules';
import {
  countBins,
  countRows,
  countWithin,
  type Dictionary,
  type IndexedColumn,
  indexColumn,
  narrow,
  rankCodes,
  regroup,
  summariseCounts,
} from '@emend/table/explore';
import { z } from 'zod';
import { preview } from '../plain-words';
import { wordRule } from '../rules/word-rule';
import type { Services } from '../services/services';
import type { TableHead } from '../snapshot/head';
import { readPresentRows } from '../snapshot/present-rows';
import { defineUseCase, field } from '../use-case';
import { authoriseView, viewFields } from './authorise-view';
import { profileOf } from './get-profiles';
import { readViewMask } from './read-view';
import { readBreaches, readLiveRules } from './rule-rows';
import { readIndexedColumn } from './shown-column';
import { countStates } from './state-rows';
import { type FacetSubject, isAbout, MAX_CHOICE_LENGTH, MAX_LISTED, type View, viewSchema } from './view';

/** A facet is counted under all the others, so that choosing in it does not hide what else could be chosen. */
const readOthers = (services: Services, table: TableHead, view: View, subject: FacetSubject) =>
  readViewMask(services, table, { ...view, facets: view.facets.filter((facet) => !isAbout(facet, subject)) });

const listingSchema = z.object({
  find: viewSchema.shape.search,
  order: z.enum(['commonest', 'rarest', 'name']).default('commonest'),
  limit: z.int().min(1).max(MAX_LISTED),
});

function firstByName(dictionary: Dictionary, counts: Uint32Array, limit: number): number[] {
  const codes = [];
  for (const code of dictionary.order()) if (counts[code] > 0 && codes.push(code) === limit) break;
  return codes;
}

/** Chosen values lead the list if it would otherwise lack them, so that they can be unticked. */
function listValues(
  dictionary: Dictionary,
  counts: Uint32Array,
  chosen: readonly string[],
  { find, order, limit }: z.output<typeof listingSchema>,
) {
  const { values } = dictionary;
  const hits = find ? dictionary.containing(find, counts) : undefined;
  const found = hits ? counts.slice() : counts;
  for (let code = 0; hits && code < found.length; code++) found[code] *= hits[code];
  let total = 0;
  for (let code = 0; code < found.length; code++) total += Math.min(found[code], 1);
  const codes = order === 'name' ? firstByName(dictionary, found, limit) : rankCodes(found, order, limit);
  const listed = new Map(codes.map((code) => [values[code], counts[code]]));
  const unlisted = new Map(chosen.filter((value) => !listed.has(value)).map((value) => [value, 0]));
  for (let code = 0; unlisted.size > 0 && code < values.length; code++) {
    if (unlisted.has(values[code])) unlisted.set(values[code], counts[code]);
  }
  return {
    more: total - codes.length,
    items: [...unlisted, ...listed].map(([value, count]) => {
      const isTooLong = value.length > MAX_CHOICE_LENGTH;
      return { value: isTooLong ? preview(value) : value, count, isTooLong };
    }),
  };
}

function countShapes({ dictionary }: IndexedColumn, counts: Uint32Array) {
  const shapes = dictionary.shapes();
  return [indexColumn(shapes).dictionary, regroup(counts, shapes)] as const;
}

/** One of a column's facets in full, with its blanks and states. */
export const countColumnFacet = defineUseCase(
  listingSchema.extend({ ...viewFields, columnId: field.index, by: z.enum(['value', 'shape', 'range']) }),
  async (context, { tableId, at, view, columnId, by, ...listing }) => {
    const table = await authoriseView(context, { tableId, at });
    const column = await readIndexedColumn(context, table, columnId);
    const { dictionary } = column;
    const others = (kind: FacetSubject['kind']) => readOthers(context, table, view, { kind, columnId });
    const own = (kind: FacetSubject['kind']) =>
      view.facets.find((facet) => isAbout(facet, { kind, columnId }));
    const counts = countWithin(column, await others(by));
    const blankCounts = own(by) || own('blank') ? countWithin(column, await others('blank')) : counts;
    const { blank, filled } = summariseCounts(blankCounts, dictionary.blanks());
    const facet = own(by);
    const chosen = facet && 'values' in facet ? facet.values : [];
    const { axis } = profileOf(column, (await readPresentRows(context, table)).mask);
    const [names, totals] = by === 'shape' ? countShapes(column, counts) : [dictionary, counts];
    return {
      by,
      summary: summariseCounts(counts, dictionary.blanks()),
      ...{ blank, filled },
      states: await countStates(context, table, await others('state'), columnId),
      list: by === 'range' ? null : listValues(names, totals, chosen, listing),
      histogram: by === 'range' && axis ? countBins(counts, dictionary.measures(axis.scale), axis) : null,
    };
  },
);

/** How many rows break each rule in force. One that cannot run has an error and no count. */
export const countRuleFacets = defineUseCase(z.object(viewFields), async (context, { view, ...input }) => {
  const table = await authoriseView(context, input);
  const { rules, ...place } = await readLiveRules(context, table);
  const lines = [];
  for (const rule of rules) {
    const { id } = rule;
    const breaches = await readBreaches(context, place, rule);
    const line = { id, name: wordRule(place.tables, rule).name };
    if (breaches instanceof RuleError) {
      lines.push({ ...line, count: null, error: breaches.message });
      continue;
    }
    narrow(breaches, await readOthers(context, table, view, { kind: 'rule', ruleId: id }));
    lines.push({ ...line, count: countRows(breaches), error: null });
  }
  return lines;
});

/** How many rows have a cell in each state. */
export const countStateFacet = defineUseCase(z.object(viewFields), async (context, { view, ...input }) => {
  const table = await authoriseView(context, input);
  return countStates(context, table, await readOthers(context, table, view, { kind: 'state' }));
});
