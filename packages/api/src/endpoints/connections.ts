import { type Context, exportWriteBack, Refusal, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { z } from 'zod';
import { authorOf, column, count, endpoint, id, inTable, person, row, time, withCreatedAt } from '../fields';
import { attachment } from '../files/download';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listFrom, listOf, pageOf, paging } from '../paging';
import { readReload, reload } from './files';
import { run } from './runs';

const inWriteBack = { ...inTable, writeBackId: id };
const table = { schema: z.string().optional(), table: z.string() };
const value = z.string().nullable();
const status = z.enum(['written', 'already', 'conflict', 'missing', 'ambiguous', 'refused']);

const writeBack = z
  .object({
    id,
    releaseId: id,
    action: z
      .enum(['table', 'file', 'check', 'update', 'revert'])
      .describe('`check` is the dry run of an update.'),
    target: z.object({ ...table, file: z.string() }).partial(),
    state: run.shape.state,
    error: z.string().nullable(),
    author: person,
    createdAt: time,
    sequelId: id.nullable().describe('A dry run’s update, or an update’s revert.'),
    summary: z
      .object({
        writtenCount: count.describe('Cells that an update wrote, or that a dry run would.'),
        alreadyCount: count,
        conflictCount: count.describe('Cells that were left alone for any other reason.'),
        rowCount: count.optional().describe('Of a new table or file.'),
        notes: z.array(z.string()).describe('What was left out, and why.'),
      })
      .nullable()
      .describe('Once it has succeeded, unless it holds a column that is hidden from you.'),
  })
  .meta({ id: 'WriteBack' });

async function findWriteBacks(context: Context, input: Parameters<typeof useCases.listWriteBacks>[1]) {
  const { writeBacks, next } = await useCases.listWriteBacks(context, input);
  const items = writeBacks.map(({ summary, target, ...found }) => ({
    ...withCreatedAt(found),
    target: 'query' in target ? {} : target,
    author: authorOf(found),
    summary: summary && {
      ...summary,
      writtenCount: summary.counts.written ?? 0,
      alreadyCount: summary.counts.already ?? 0,
    },
  }));
  return { items, hasMore: next !== null };
}

async function readWriteBack(
  context: Context,
  { tableId, writeBackId }: { tableId: string; writeBackId: string },
) {
  const [found] = (await findWriteBacks(context, { tableId, writeBackId })).items;
  if (!found) throw new Refusal('notFound', 'This table has no such write-back.');
  return found;
}

const step = (name: 'apply' | 'revert' | 'retry', summary: string, description: string) =>
  endpoint({
    id: `${name}WriteBack`,
    route: `POST /tables/{tableId}/write-backs/{writeBackId}/${name}`,
    summary,
    description,
    params: inWriteBack,
    status: 202,
    answer: writeBack,
    run: async (context, { tableId, writeBackId }) =>
      readWriteBack(context, {
        tableId,
        ...(await useCases.continueWriteBack(context, { tableId, writeBackId, step: name })),
      }),
  });

export const connections: Section = {
  name: 'Connections',
  description:
    'An admin adds connections, grants them, and gives tables their sources, in the pages. Refreshing is for a dataset’s admins, and sending for its curators too.',
  endpoints: [
    endpoint({
      id: 'refreshTable',
      route: 'POST /tables/{tableId}/refreshes',
      summary: 'Load a table again from its source',
      description: 'Columns go by name, and an unknown name makes a new column. Follow it as a reload.',
      params: inTable,
      body: json(
        z.object({
          isTrial: z.boolean().default(false).describe('Only compares the source with the table.'),
          trialId: id.optional().describe('Loads what this trial read, and does not read the source again.'),
          repeatsJobs: z.boolean().default(true).describe('Runs the table’s finished jobs again.'),
        }),
      ),
      status: 202,
      answer: reload,
      run: async (context, { tableId, body }) =>
        readReload(context, { tableId, ...(await useCases.refreshTable(context, { ...body, tableId })) }),
    }),
    endpoint({
      id: 'listDestinations',
      route: 'GET /tables/{tableId}/releases/{releaseId}/destinations',
      summary: 'List the connections that a release can be sent through',
      params: { ...inTable, releaseId: id, ...paging(id) },
      answer: listOf(z.object({ id, name: z.string(), kind: z.string() })),
      run: async (context, { tableId, releaseId, ...page }) =>
        pageOf(
          (await useCases.getSendOptions(context, { tableId, releaseId })).connections,
          page,
          ({ id }) => [id],
        ),
    }),
    endpoint({
      id: 'sendRelease',
      route: 'POST /tables/{tableId}/write-backs',
      summary: 'Send a release',
      description:
        'To a new table or file. To `source`, it is a dry run, which changes nothing until it is applied.',
      params: inTable,
      body: json(
        z.object({
          releaseId: id,
          to: z.discriminatedUnion('kind', [
            z.object({ kind: z.literal('source') }),
            z.object({ kind: z.literal('table'), connectionId: id, ...table }),
            z.object({
              kind: z.literal('file'),
              connectionId: id,
              file: z.string().describe('Its ending chooses the format.'),
            }),
          ]),
        }),
      ),
      status: 202,
      answer: writeBack,
      run: async (context, { tableId, body, writeId }) =>
        readWriteBack(context, {
          tableId,
          ...(await useCases.sendRelease(context, { ...body, tableId, writeBackId: writeId })),
        }),
    }),
    endpoint({
      id: 'listWriteBacks',
      route: 'GET /tables/{tableId}/write-backs',
      summary: 'List what has been sent',
      description: 'Newest first.',
      params: { ...inTable, ...paging(id) },
      answer: listOf(writeBack),
      run: async (context, { tableId, ...page }) =>
        cutPage(await findWriteBacks(context, { tableId, after: page.cursor?.[0] }), page, ({ id }) => [id]),
    }),
    endpoint({
      id: 'getWriteBack',
      route: 'GET /tables/{tableId}/write-backs/{writeBackId}',
      summary: 'Read a write-back',
      params: inWriteBack,
      answer: writeBack,
      run: readWriteBack,
    }),
    endpoint({
      id: 'listWriteBackCells',
      route: 'GET /tables/{tableId}/write-backs/{writeBackId}/cells',
      summary: 'List the cells of a dry run, an update or a revert',
      params: {
        ...inWriteBack,
        show: z.enum(['written', 'already', 'conflicts']).optional(),
        ...paging(field.index),
      },
      answer: listOf(
        z.object({
          row,
          column,
          key: z.array(value).describe('The row’s, as it was read.'),
          was: value,
          now: value,
          status: status.describe('`missing`: no row has the key. `ambiguous`: several do.'),
          found: value.optional().describe('What the source holds, in a conflict.'),
          reason: z.string().optional().describe('Why it was refused.'),
        }),
      ),
      async run(context, { cursor: after, ...input }) {
        const { cells, next } = await useCases.listWriteBackCells(context, { ...input, after });
        return listFrom(
          cells.map((cell) => ({ ...cell, column: cell.columnId, key: [...cell.key] })),
          next,
        );
      },
    }),
    endpoint({
      id: 'exportWriteBack',
      route: 'GET /tables/{tableId}/write-backs/{writeBackId}/sql',
      summary: 'Export its changes as SQL',
      params: inWriteBack,
      answer: z.custom<Response>(),
      mediaTypes: ['application/sql'],
      run: (context, input) => exportWriteBack(context, input).then(attachment),
    }),
    step(
      'apply',
      'Apply a dry run',
      'Writes only the cells that it showed, where the source still holds what was read. Answers with the update.',
    ),
    step(
      'revert',
      'Revert an update',
      'Puts back the cells that it wrote, where the source still holds them. Answers with the revert.',
    ),
    step('retry', 'Try a failed write-back again', 'Nothing is written twice.'),
  ],
};
