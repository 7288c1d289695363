import { Refusal, useCases } from '@emend/core';
import { json, type Section } from '@emend/core/api';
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
import { cutPage, listOf, pageOf, paging } from '../paging';

const patternName = z.string().describe('Names a pattern within its column.');

const pattern = z
  .object({
    column,
    pattern: patternName,
    cellCount: count,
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
    reason: z.string(),
  })
  .meta({ id: 'Proposal' });

const seen = {
  version: readVersion,
  runId: id.nullable().describe('The run that proposed these. Null until one has read the table’s file.'),
};

export const review: Section = {
  name: 'Proposals',
  description:
    'The table’s method proposes repairs, grouped into patterns. None is applied until a curator accepts it. What a job’s programs propose goes to tasks instead.',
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
        const items = found.items.map(withColumn);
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
          runId: id
            .optional()
            .describe(
              'The run whose proposals you read: one of the last five, or the last that was reviewed. By default the newest, whatever it proposes.',
            ),
          basedOn,
        }),
      ),
      answer: written,
      async run(context, input) {
        const { tableId, body } = input;
        const runId = body.runId ?? (await useCases.getTable(context, { tableId })).runId;
        if (!runId) throw new Refusal('conflict', 'No run has proposed anything for this file yet.');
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
  ],
};
