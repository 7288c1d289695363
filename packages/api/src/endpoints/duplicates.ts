import { type Context, Refusal, useCases } from '@emend/core';
import { z } from 'zod';
import { confidence, count, endpoint, inRow, inTable, row, version, written } from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';
import { run } from './runs';

const pair = z.array(row).length(2);
const sameness = z.enum(['same', 'different', 'unsure']);
const foundAt = version
  .nullable()
  .describe('The version that the finder last read. Null until it has succeeded.');

const duplicates = z
  .object({
    search: run
      .pick({ state: true, progress: true, error: true })
      .nullable()
      .describe('The latest. Ask again until it is neither `queued` nor `running`.'),
    foundAt,
    question: pair.nullable().describe('The two rows whose answer would teach the finder most.'),
    matchCount: count,
    groupCount: count,
  })
  .meta({ id: 'Duplicates' });

const match = z
  .object({
    rows: pair,
    confidence,
    reason: z.string().nullable().describe('Null if a column is hidden from you.'),
  })
  .meta({ id: 'Match' });

async function readDuplicates(context: Context, { tableId }: { tableId: string }) {
  const { run, question, ...found } = await useCases.getDuplicates(context, { tableId, limit: 1 });
  return { ...found, search: run, question: question?.map(({ row }) => row) ?? null };
}

export const duplicateRows: Section = {
  name: 'Duplicates',
  description:
    'For curators. The finder matches pairs of rows that seem to be one record. Rows that are linked form groups, and share their repairs.',
  endpoints: [
    endpoint({
      id: 'findDuplicates',
      route: 'POST /tables/{tableId}/duplicates/searches',
      summary: 'Look for duplicates',
      description: 'A worker does it, and looks again by itself after each answer.',
      params: inTable,
      status: 202,
      answer: duplicates,
      async run(context, { tableId }) {
        await useCases.findDuplicates(context, { tableId });
        return readDuplicates(context, { tableId });
      },
    }),
    endpoint({
      id: 'getDuplicates',
      route: 'GET /tables/{tableId}/duplicates',
      summary: 'Read the finder’s state and its next question',
      params: inTable,
      answer: duplicates,
      run: readDuplicates,
    }),
    endpoint({
      id: 'listMatches',
      route: 'GET /tables/{tableId}/duplicates/matches',
      summary: 'List the likely pairs',
      description: 'Those that nobody has answered, by their rows.',
      params: { ...inTable, ...paging(row, row) },
      answer: listOf(match).extend({ foundAt }),
      async run(context, { tableId, ...page }) {
        const { matches, foundAt } = await useCases.listDuplicates(context, { tableId });
        const all = matches.map(({ rows, probability, reason }) => ({
          rows: [...rows],
          confidence: probability,
          reason,
        }));
        return { foundAt, ...pageOf(all, page, ({ rows }) => rows) };
      },
    }),
    endpoint({
      id: 'linkMatches',
      route: 'POST /tables/{tableId}/duplicates/matches/link',
      summary: 'Link all the likely pairs',
      description: 'It is one changeset, and overrules no answer. With none to link, it is a conflict.',
      params: inTable,
      body: json(
        z.object({
          foundAt: version.describe(
            'Of the matches that you read. If there are newer ones, it is a conflict.',
          ),
        }),
      ),
      answer: written,
      run: (context, { tableId, body, writeId }) =>
        useCases.linkMatches(context, { ...body, tableId, idempotencyKey: writeId }),
    }),
    endpoint({
      id: 'answerPair',
      route: 'POST /tables/{tableId}/duplicates/answers',
      summary: 'Say whether two rows are one record',
      description:
        '`same` links them. `different` is remembered, and if they were linked, the second leaves the group.',
      params: inTable,
      body: json(
        z.object({
          rows: pair,
          answer: sameness,
          seen: sameness
            .nullable()
            .optional()
            .describe(
              'The answer that you take the pair to have, or null for none. If it has another, it is a conflict.',
            ),
        }),
      ),
      answer: written,
      run: (context, { tableId, body: { rows, ...answer }, writeId }) =>
        useCases.answerPair(context, {
          ...answer,
          rows: [rows[0], rows[1]],
          tableId,
          idempotencyKey: writeId,
        }),
    }),
    endpoint({
      id: 'listLinkedGroups',
      route: 'GET /tables/{tableId}/duplicates/groups',
      summary: 'List the groups of linked rows',
      description: 'By their first rows.',
      params: { ...inTable, ...paging(row) },
      answer: listOf(z.object({ rows: z.array(row) }).meta({ id: 'LinkedGroup' })),
      async run(context, { tableId, ...page }) {
        const { groups } = await useCases.listDuplicates(context, { tableId });
        return pageOf(
          groups.map((rows) => ({ rows })),
          page,
          ({ rows }) => [rows[0]],
        );
      },
    }),
    endpoint({
      id: 'unlinkRow',
      route: 'POST /tables/{tableId}/rows/{row}/unlink',
      summary: 'Take a row out of its group',
      description:
        'The others stay linked, and no later match links it to them. What they had from each other is taken back.',
      params: inRow,
      answer: written,
      async run(context, { tableId, row, writeId }) {
        const { groups } = await useCases.listDuplicates(context, { tableId });
        const twin = groups.find((rows) => rows.includes(row))?.find((other) => other !== row);
        if (twin === undefined) throw new Refusal('conflict', `The row with the id ${row} is not linked.`);
        const parting = { answer: 'different', seen: 'same', idempotencyKey: writeId } as const;
        return useCases.answerPair(context, { ...parting, tableId, rows: [twin, row] });
      },
    }),
  ],
};
