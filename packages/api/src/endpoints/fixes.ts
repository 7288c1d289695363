import { type Context, useCases } from '@emend/core';
import { examplesSchema, fixSchema, SIMILARITIES } from '@emend/fixes';
import { z } from 'zod';
import {
  basedOn,
  column,
  count,
  endpoint,
  id,
  inTable,
  note,
  readVersion,
  version,
  versionOf,
  withColumn,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, paging } from '../paging';
import { separator, view, viewOf } from '../view';

/** Of the use-cases' pages. */
const MAX_LIMIT = 500;

const fix = z
  .discriminatedUnion('kind', [
    ...fixSchema.options,
    z.object({
      kind: z.literal('style'),
      example: z.string().describe('A value, written as all should be.'),
    }),
  ])
  .meta({ id: 'Fix' });

const request = z.object({
  column: column.nullable().describe('Null for every column that you see, in a `replace` or `spaces` fix.'),
  fix,
  view,
  except: z.array(z.string()).optional().describe('The `key` of each change that is to be left out.'),
  basedOn,
});

const change = z
  .object({
    key: z.string(),
    column,
    before: z.string().describe('Cut short with “…” if it is long, as is `after`.'),
    after: z.string(),
    cellCount: count,
  })
  .meta({ id: 'FixChange' });

const cluster = z
  .object({
    spellings: z
      .array(z.object({ value: z.string(), cellCount: count }))
      .describe('The 30 commonest, in order.'),
    moreCount: count.describe('Rarer spellings, which come up once these are merged.'),
  })
  .meta({ id: 'Cluster' });

const lookedAt = version.optional().describe('The version to look at. By default, the newest.');

/** These lists are worked out from one version, so a cursor holds that and a place. */
const placePaging = { ...inTable, ...paging(version, z.int32().min(0)) };

type Question = z.output<z.ZodObject<typeof placePaging>> & {
  body: { column: number | null; view?: z.output<typeof view>; basedOn?: number };
};

async function pageAsked(context: Context, { tableId, cursor, limit, body }: Question) {
  const [basedOn, offset] = cursor ?? [await versionOf(context, tableId, body.basedOn), 0];
  return { tableId, basedOn, view: viewOf(body.view), offset, limit: Math.min(limit, MAX_LIMIT) };
}

function pageFound<Item>(asked: Awaited<ReturnType<typeof pageAsked>>, items: Item[], total: number) {
  const end = asked.offset + items.length;
  return {
    ...cutPage({ items, hasMore: end < total }, asked, () => [asked.basedOn, end]),
    version: asked.basedOn,
  };
}

export const fixes: Section = {
  name: 'Bulk fixes',
  description:
    'For curators. A fix says what becomes of each value of a column. Only `applyFix` changes anything.',
  endpoints: [
    endpoint({
      id: 'previewFix',
      route: 'POST /tables/{tableId}/fixes/preview',
      summary: 'Preview a fix',
      description:
        'Each distinct value that would change, the commonest first. Send the same body for every page.',
      params: placePaging,
      body: json(request),
      answer: listOf(change).extend({
        version: readVersion,
        digest: z.string().describe('Stands for exactly these changes.'),
        title: z.string(),
        cellCount: count.describe('Of all pages, without the changes in `except`.'),
        warnings: z
          .array(z.object({ ruleId: id, name: z.string(), rowCount: count, reason: z.string() }))
          .describe(
            'The rules that changed rows would newly break, or with no rows, that could not be checked. They forbid nothing.',
          ),
      }),
      async run(context, { body, ...input }) {
        const asked = await pageAsked(context, { ...input, body });
        const found = await useCases.previewFix(context, { ...body, ...asked, columnId: body.column });
        const items = found.groups.map((group) => ({ ...withColumn(group), cellCount: group.count }));
        return { ...found, ...pageFound(asked, items, found.groupCount) };
      },
    }),
    endpoint({
      id: 'applyFix',
      route: 'POST /tables/{tableId}/fixes',
      summary: 'Apply a fix',
      description: 'It is one changeset. A fix that changes no cell is refused.',
      params: inTable,
      body: json(
        request.extend({
          digest: z
            .string()
            .optional()
            .describe('A preview’s. If the changes would now differ, it is a conflict.'),
          note,
        }),
      ),
      answer: written,
      async run(context, input) {
        const { body } = input;
        const write = await writeOf(context, input);
        return useCases.applyFix(context, {
          ...body,
          ...write,
          columnId: body.column,
          view: viewOf(body.view),
        });
      },
    }),
    endpoint({
      id: 'learnFixes',
      route: 'POST /tables/{tableId}/fixes/learn',
      summary: 'Learn fixes from examples',
      description:
        'Up to five fixes that fit the examples, the likeliest first. An example with two equal sides shows a value that must stay.',
      params: inTable,
      body: json(z.object({ column, examples: examplesSchema, view, basedOn: lookedAt })),
      answer: z.object({
        version: readVersion,
        fixes: z.array(
          z.object({
            fix,
            title: z.string(),
            isConvincing: z
              .boolean()
              .describe('The column’s other values, or several examples, bear it out.'),
          }),
        ),
      }),
      async run(context, { tableId, body }) {
        const basedOn = await versionOf(context, tableId, body.basedOn);
        const asked = { ...body, tableId, basedOn, columnId: body.column, view: viewOf(body.view) };
        return { version: basedOn, fixes: await useCases.learnFix(context, asked) };
      },
    }),
    endpoint({
      id: 'listClusters',
      route: 'POST /tables/{tableId}/fixes/clusters',
      summary: 'List groups of similar spellings',
      description:
        'Those with most cells first. Send the same body for every page. Merge them with a `merge` fix.',
      params: placePaging,
      body: json(
        z.object({
          column,
          similarity: z.enum(SIMILARITIES).default('fingerprint'),
          separator,
          view,
          basedOn: lookedAt,
        }),
      ),
      answer: listOf(cluster).extend({
        version: readVersion,
        isComplete: z
          .boolean()
          .describe('False if so many values were nearly alike that some were not compared.'),
      }),
      async run(context, { body, ...input }) {
        const asked = await pageAsked(context, { ...input, body });
        const { clusters, total, isComplete } = await useCases.listClusters(context, {
          ...body,
          ...asked,
          columnId: body.column,
        });
        const items = clusters.map(({ members, unshownCount }) => ({
          spellings: members.map(({ value, count }) => ({ value, cellCount: count })),
          moreCount: unshownCount,
        }));
        return { ...pageFound(asked, items, total), isComplete };
      },
    }),
  ],
};
