import { RuleError } from '@emend/rules';
import {
  countBins,
  countOccurring,
  type Dictionary,
  firstInOrder,
  indexColumn,
  type Mask,
  type Ruler,
  rankCodes,
  regroup,
  searchCounts,
  withCounts,
} from '@emend/table/explore';
import { z } from 'zod';
import { preview } from '../../plain-words';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import {
  type FacetSubject,
  isAbout,
  MAX_CHOICE_LENGTH,
  MAX_LISTED,
  separatorSchema,
  type View,
  viewSchema,
  WHOLE_TABLE,
} from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { readRuler } from '../../tables/formats/read-ruler';
import { wordRule } from '../rules/word-rule';
import { authoriseView, viewFields } from './authorise-view';
import { readProfile } from './get-profiles';
import { readItemCounts } from './read-items';
import { readViewMask } from './read-view';
import { readBreaches, readLiveRules } from './rule-rows';
import { readIndexedColumn } from './shown-column';
import { countStates } from './state-rows';

/** A facet is counted under all the others, so that choosing in it does not hide what else could be chosen. */
const readOthers = (services: Services, table: TableHead, view: View, subject: FacetSubject) =>
  readViewMask(services, table, { ...view, facets: view.facets.filter((facet) => !isAbout(facet, subject)) });

const listingSchema = z.object({
  find: viewSchema.shape.search,
  order: z.enum(['commonest', 'rarest', 'name']).default('commonest'),
  limit: z.int().min(1).max(MAX_LISTED),
});

/** Chosen values lead the list if it would otherwise lack them, so that they can be unticked. */
async function listValues(
  dictionary: Dictionary,
  counts: Uint32Array,
  chosen: readonly string[],
  { find, order, limit }: z.output<typeof listingSchema>,
  ruler?: Ruler,
) {
  const found = find ? await searchCounts(dictionary, counts, find) : counts;
  const codes =
    order === 'name'
      ? await firstInOrder(dictionary, found, { descending: false, ruler }, limit)
      : rankCodes(found, order, limit);
  const listed = new Map(codes.map((code) => [dictionary.texts.at(code), counts[code]]));
  const unlisted = new Map(chosen.filter((value) => !listed.has(value)).map((value) => [value, 0]));
  for (const [value, code] of await dictionary.codesOf([...unlisted.keys()]))
    unlisted.set(value, counts[code]);
  return {
    more: countOccurring(found) - codes.length,
    items: [...unlisted, ...listed].map(([value, count]) => {
      const isTooLong = value.length > MAX_CHOICE_LENGTH;
      return { value: isTooLong ? preview(value) : value, count, isTooLong };
    }),
  };
}

/** What a facet lists, and the cells for each: a column's values, their shapes, or their items. */
async function countListed(dictionary: Dictionary, counts: Uint32Array, by: string, separator?: string) {
  if (by === 'value' && separator) {
    const items = await readItemCounts(dictionary.texts, counts, separator);
    const listed = indexColumn({ values: [...items.keys()], codes: new Uint32Array() });
    return [listed.dictionary, Uint32Array.from(items.values())] as const;
  }
  if (by !== 'shape') return [dictionary, counts] as const;
  const shapes = await dictionary.shapes();
  return [shapes.dictionary, regroup(counts, shapes)] as const;
}

/** One of a column's facets in full, with its blanks and states. */
export const countColumnFacet = defineUseCase(
  listingSchema.extend({
    ...viewFields,
    columnId: field.index,
    by: z.enum(['value', 'shape', 'range']),
    separator: separatorSchema,
  }),
  async (context, { tableId, at, view, columnId, by, separator, ...listing }) => {
    const table = await authoriseView(context, { tableId, at });
    const column = await readIndexedColumn(context, table, columnId);
    const { dictionary } = column;
    const others = (kind: FacetSubject['kind']) => readOthers(context, table, view, { kind, columnId });
    const rows = await others(by);
    const blankRows = await readViewMask(context, table, {
      ...WHOLE_TABLE,
      facets: [{ kind: 'blank', columnId }],
    });
    const countBlanks = (rows: Mask) => ({
      blank: rows.and(blankRows).count(),
      filled: rows.without(blankRows).count(),
    });
    const facet = view.facets.find((facet) => isAbout(facet, { kind: by, columnId }));
    const chosen = facet && 'values' in facet ? facet.values : [];
    const axis = by === 'range' && (await readProfile(context, table, columnId)).axis;
    const ruler =
      by === 'value' && !separator && listing.order === 'name'
        ? await readRuler(context, table, columnId)
        : undefined;
    const blanks = countBlanks(await others('blank'));
    const states = await countStates(context, table, await others('state'), columnId);
    return withCounts(column, rows, async (counts) => {
      const [names, totals] = await countListed(dictionary, counts, by, separator);
      return {
        by,
        separator,
        summary: {
          ...countBlanks(rows),
          distinct:
            by === 'value' && separator ? totals.length : countOccurring(counts, await dictionary.blanks()),
        },
        ...blanks,
        states,
        list: by === 'range' ? null : await listValues(names, totals, chosen, listing, ruler),
        histogram: axis ? countBins(counts, await dictionary.measures(axis.ruler), axis) : null,
      };
    });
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
    const others = await readOthers(context, table, view, { kind: 'rule', ruleId: id });
    lines.push({ ...line, count: breaches.and(others).count(), error: null });
  }
  return lines;
});

/** How many rows have a cell in each state. */
export const countStateFacet = defineUseCase(z.object(viewFields), async (context, { view, ...input }) => {
  const table = await authoriseView(context, input);
  return countStates(context, table, await readOthers(context, table, view, { kind: 'state' }));
});
