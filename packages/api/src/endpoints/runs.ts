import { type Context, type RunSummary, useCases } from '@emend/core';
import { METHOD_NAMES } from '@emend/core/methods';
import { z } from 'zod';
import { count, endpoint, id, inTable, time } from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';

export const run = z
  .object({
    id,
    kind: z.enum(['import', 'clean', 'sample']).describe('A `sample` chooses rows to label.'),
    state: z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']),
    progress: z.number().describe('From 0 to 1.'),
    error: z.string().nullable().describe('Why it failed.'),
    tableId: id.nullable().describe('A new table has none until its import has succeeded.'),
    createdAt: time,
    result: z
      .object({
        method: z.string(),
        labelCount: count,
        flagCount: count,
        proposalCount: count,
        sureCount: count.nullable().describe('Of the proposals. Null for a run of version 0.1.0.'),
      })
      .nullable()
      .describe('Of a cleaning run that has succeeded.'),
  })
  .meta({ id: 'Run' });

export function showRun({
  kind,
  method,
  labelCount,
  flagCount,
  proposalCount,
  sureCount,
  at,
  ...summary
}: RunSummary) {
  const hasResult = kind === 'clean' && summary.state === 'succeeded';
  const result = hasResult ? { method, labelCount, flagCount, proposalCount, sureCount } : null;
  return { ...summary, kind, createdAt: at, result } as z.input<typeof run>;
}

export const readRun = (context: Context, { runId }: { runId: string }) =>
  useCases.getRun(context, { runId }).then(showRun);

export const runs: Section = {
  name: 'Runs',
  description:
    'Workers import and clean in the background. A table is cleaned again by itself after each file, label, edit, review and verdict.',
  endpoints: [
    endpoint({
      id: 'getRun',
      route: 'GET /runs/{runId}',
      summary: 'Read a run',
      description: 'Ask again until it is neither `queued` nor `running`.',
      params: { runId: id },
      answer: run,
      run: readRun,
    }),
    endpoint({
      id: 'listRuns',
      route: 'GET /tables/{tableId}/runs',
      summary: 'List a table’s cleaning runs',
      description: 'The latest 200, newest first.',
      params: { ...inTable, ...paging(time, id) },
      answer: listOf(run),
      async run(context, { tableId, ...page }) {
        const all = (await useCases.listRuns(context, { tableId })).map(showRun);
        return pageOf(all, page, ({ createdAt, id }) => [createdAt, id], 'descending');
      },
    }),
    endpoint({
      id: 'startRun',
      route: 'POST /tables/{tableId}/runs',
      summary: 'Clean a table again',
      description: 'For curators. If a run is already waiting, that one is given.',
      params: inTable,
      body: json(
        z.object({ method: z.enum(METHOD_NAMES).optional().describe('It stays the table’s method.') }),
      ),
      status: 202,
      answer: run,
      run: async (context, { tableId, body }) =>
        readRun(context, await useCases.startRun(context, { tableId, ...body })),
    }),
    endpoint({
      id: 'cancelRun',
      route: 'POST /runs/{runId}/cancel',
      summary: 'Cancel a run',
      description:
        'For whoever could have started it. The cleaning run that waits behind it is cancelled too. One that has ended stays as it is.',
      params: { runId: id },
      answer: run,
      async run(context, { runId }) {
        await useCases.cancelRun(context, { runId });
        return readRun(context, { runId });
      },
    }),
  ],
};
