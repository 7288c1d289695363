import { type Context, useCases } from '@emend/core';
import { z } from 'zod';
import {
  basedOn,
  column,
  confidence,
  count,
  endpoint,
  id,
  inTable,
  readVersion,
  row,
  withColumn,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, pageOf, paging } from '../paging';

const patternName = z.string().describe('Names a pattern within its column.');

const isTidying = z
  .boolean()
  .describe(
    'It keeps the meaning, and only writes it more tidily. A pattern’s proposals all do, or none does.',
  );

const pattern = z
  .object({
    column,
    pattern: patternName,
    isTidying,
    cellCount: count,
    sureCount: count.describe('Those with a confidence of 0.9 or more.'),
    confidence: z.number().describe('The mean, from 0 to 1.'),
  })
  .meta({ id: 'Pattern' });

const proposal = z
  .object({
    row,
    column,
    before: z.string(),
    after: z.string(),
    confidence,
    pattern: patternName,
    isTidying,
    reason: z.string(),
  })
  .meta({ id: 'Proposal' });

const seen = {
  version: readVersion,
  runId: id.nullable().describe('The run that proposed these. Null until one has read the table’s file.'),
};

const runRead = id
  .optional()
  .describe(
    'The run whose proposals you read: one of the last five, or the last that was reviewed. By default the newest, whatever it proposes.',
  );

async function runOf(context: Context, { tableId, body }: { tableId: string; body: { runId?: string } }) {
  return body.runId ?? (await useCases.getTable(context, { tableId })).runId;
}

export const review: Section = {
  name: 'Proposals',
  description:
    'The repairs that the table’s method and jobs’ programs propose, grouped into patterns. The name of a job’s pattern ends in “(in a job)”.',
  endpoints: [
    endpoint({
      id: 'listPatterns',
      route: 'GET /tables/{tableId}/patterns',
      summary: 'List open patterns',
      description: 'By column, then by name.',
      params: { ...inTable, ...paging(column, patternName) },
      answer: listOf(pattern).extend(seen),
      async run(context, { tableId, ...page }) {
        const { patterns, ...found } = await useCases.listPatterns(context, { tableId });
        return {
          ...found,
          ...pageOf(patterns.map(withColumn), page, ({ column, pattern }) => [column, pattern]),
        };
      },
    }),
    endpoint({
      id: 'listProposals',
      route: 'GET /tables/{tableId}/proposals',
      summary: 'List open proposals',
      description: 'By column, then by row.',
      params: {
        ...inTable,
        column: column.optional().describe('Only those in this column.'),
        pattern: z.string().optional().describe('Only those of this pattern.'),
        ...paging(column, row),
      },
      answer: listOf(proposal).extend(seen),
      async run(context, { tableId, column: columnId, pattern, ...page }) {
        const { cursor, limit } = page;
        const after = cursor && { columnId: cursor[0], row: cursor[1] };
        const found = await useCases.listOpenProposals(context, { tableId, columnId, pattern, after, limit });
        const items = found.items.map((item) => ({
          ...withColumn(item),
          isTidying: item.isTidying === true,
        }));
        return { ...found, ...cutPage({ ...found, items }, page, ({ column, row }) => [column, row]) };
      },
    }),
    endpoint({
      id: 'reviewPattern',
      route: 'POST /tables/{tableId}/reviews',
      summary: 'Accept or reject a pattern',
      description:
        'For curators. Only proposals that are still open are decided. In a protected column, accept one row at a time.',
      params: inTable,
      body: json(
        z.object({
          column,
          pattern: patternName,
          decision: z.enum(['accept', 'reject']),
          only: z.array(row).optional().describe('Just these rows of the pattern.'),
          except: z.array(row).optional().describe('Rows that stay open.'),
          runId: runRead,
          basedOn,
        }),
      ),
      answer: written,
      async run(context, input) {
        const { body } = input;
        const runId = await runOf(context, input);
        const write = await writeOf(context, input);
        return useCases.decideProposals(context, {
          ...body,
          ...write,
          runId,
          columnId: body.column,
          verdict: body.decision,
        });
      },
    }),
    endpoint({
      id: 'countSureTidyings',
      route: 'GET /tables/{tableId}/sure-tidyings',
      summary: 'Count the sure tidyings',
      description: 'The open proposals that keep the meaning, with a confidence of 0.9 or more.',
      params: inTable,
      answer: z.object({
        ...seen,
        columns: z
          .array(z.object({ column, cellCount: count }))
          .describe('What accepting them would change, which is nothing in a protected column.'),
      }),
      async run(context, { tableId }) {
        const { sureTidyings, ...found } = await useCases.listPatterns(context, { tableId });
        return { ...found, columns: sureTidyings.filter(({ isProtected }) => !isProtected).map(withColumn) };
      },
    }),
    endpoint({
      id: 'acceptSureTidyings',
      route: 'POST /tables/{tableId}/sure-tidyings/accept',
      summary: 'Accept all sure tidyings',
      description:
        'For curators. It is one changeset, and leaves out protected columns. With none to accept, it is a conflict.',
      params: inTable,
      body: json(z.object({ runId: runRead, basedOn })),
      answer: written,
      async run(context, input) {
        const runId = await runOf(context, input);
        return useCases.acceptTidyings(context, { ...(await writeOf(context, input)), runId });
      },
    }),
  ],
};
