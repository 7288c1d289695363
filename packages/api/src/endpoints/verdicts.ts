import { useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { z } from 'zod';
import { decided, decisionPage, decisionPaging, WHOSE } from '../decisions';
import { basedOn, column, endpoint, inTable, note, row, writeOf, written } from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf } from '../paging';
import { subject } from './cells';

export const verdictFields = {
  isOldWrong: z.boolean().describe('Whether `oldValue` is wrong.'),
  isNewRight: z.boolean().default(false).describe('Whether the new value is right, if there is one.'),
  chosen: field.value.optional().describe('The right one, where `newValues` has several.'),
  note: note.describe('Required to send a repair back: when the old value is wrong, and the new one too.'),
};

const verdict = z
  .object({
    ...decided,
    ...subject,
    isOldWrong: z.boolean(),
    rightValue: z.string().nullable().describe('The one of `newValues` that is right, if any.'),
    note: z.string().nullable(),
  })
  .meta({ id: 'Verdict' });

export const verdicts: Section = {
  name: 'Verdicts',
  description:
    'A validator judges a cell, and that scores whoever flagged or repaired it. Nobody judges their own work.',
  endpoints: [
    endpoint({
      id: 'judgeCell',
      route: 'POST /tables/{tableId}/verdicts',
      summary: 'Judge a cell',
      description:
        'For validators, with or without a task. The cell’s `subject` says what there is to judge.',
      params: inTable,
      body: json(z.object({ row, column, ...verdictFields, basedOn })),
      status: 201,
      answer: written,
      run: async (context, input) =>
        useCases.judgeCells(context, {
          ...input.body,
          ...(await writeOf(context, input)),
          columnIds: [input.body.column],
        }),
    }),
    endpoint({
      id: 'listVerdicts',
      route: 'GET /tables/{tableId}/verdicts',
      summary: 'List verdicts',
      description: `One for each cell that was looked at. ${WHOSE}`,
      params: decisionPaging,
      answer: listOf(verdict),
      run: (context, input) => decisionPage(input, (page) => useCases.listVerdicts(context, page)),
    }),
  ],
};
