import { useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { z } from 'zod';
import { decided, decisionPage, decisionPaging, WHOSE } from '../decisions';
import { basedOn, column, endpoint, inTable, note, row, writeOf, written } from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf } from '../paging';

const report = z
  .object({
    ...decided,
    value: z.string().describe('The one that was reported.'),
    suggestion: z.string().nullable(),
    note: z.string().nullable(),
    outcome: z
      .enum(['open', 'upheld', 'repaired', 'kept', 'replaced'])
      .describe('`upheld` is known to be wrong, `kept` was found right, and `replaced` went with its file.'),
  })
  .meta({ id: 'Report' });

export const reports: Section = {
  name: 'Reports',
  description:
    'Every role but a manager can say that a cell looks wrong. That changes no value: a job takes it up.',
  endpoints: [
    endpoint({
      id: 'reportCell',
      route: 'POST /tables/{tableId}/reports',
      summary: 'Report a cell',
      params: inTable,
      body: json(
        z.object({
          row,
          column,
          suggestion: field.value.optional().describe('What it should say.'),
          note,
          basedOn,
        }),
      ),
      status: 201,
      answer: written,
      run: async (context, input) =>
        useCases.reportCell(context, {
          ...input.body,
          ...(await writeOf(context, input)),
          columnId: input.body.column,
        }),
    }),
    endpoint({
      id: 'listReports',
      route: 'GET /tables/{tableId}/reports',
      summary: 'List reports',
      description: `One for each cell, with what came of it. ${WHOSE}`,
      params: decisionPaging,
      answer: listOf(report),
      run: (context, input) => decisionPage(input, (page) => useCases.listReportedCells(context, page)),
    }),
  ],
};
