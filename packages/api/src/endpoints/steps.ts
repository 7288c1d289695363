import { useCases } from '@emend/core';
import { askedStepSchema } from '@emend/core/requests';
import { z } from 'zod';
import {
  basedOn,
  column,
  count,
  endpoint,
  inTable,
  note,
  readVersion,
  row,
  versionOf,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { view, viewOf } from '../view';

const request = z.object({
  step: askedStepSchema
    .meta({ id: 'Step' })
    .describe('It names the table’s columns by their names at `basedOn`.'),
  view,
  rows: z
    .array(row)
    .optional()
    .describe('Just these, in place of a view. The step then leaves later rows alone.'),
  isLinked: z
    .boolean()
    .optional()
    .describe('Has `mergeRows` merge the linked duplicates, whatever its `keys`.'),
  basedOn,
});

const values = z.array(z.string()).nullable();

const preview = z.object({
  version: readVersion,
  digest: z.string().describe('Stands for the rows that the step is for.'),
  title: z.string(),
  columns: z
    .array(
      z.object({
        id: column.nullable().describe('Null if it is new.'),
        name: z.string(),
        isWritten: z.boolean(),
      }),
    )
    .describe('After the step, in order.'),
  columnsRead: z.array(z.object({ id: column, name: z.string() })),
  rows: z
    .array(
      z.object({
        row: row.nullable(),
        before: values.describe('In `columnsRead`. Null for a row that the step makes.'),
        after: values.describe('In `columns`. Null for a row that goes.'),
      }),
    )
    .describe('The first 20 that it affects. Long values are cut short with “…”.'),
  rowCount: count.describe('All the rows that the step is for.'),
  sampleCount: count.describe('Those that it was tried on.'),
  isSample: z.boolean().describe('Whether `counts` are only of those.'),
  counts: z.object({ changedCells: count, addedRows: count, removedRows: count, failures: count }),
  failures: z
    .array(z.object({ row, value: z.string(), reason: z.string() }))
    .describe('The first 10. Such a cell stays as it was, and is flagged.'),
  notes: z.array(z.string()).describe('What else it bears on, such as jobs and hidden columns.'),
});

const withName = <Column extends { title: string }>(own: Column) => ({ ...own, name: own.title });

export const steps: Section = {
  name: 'Steps',
  description: 'For curators. A step changes a table’s columns or rows, and runs again on each later file.',
  endpoints: [
    endpoint({
      id: 'previewStep',
      route: 'POST /tables/{tableId}/steps/preview',
      summary: 'Preview a step',
      description: 'It is tried on up to 2,000 of its rows. Nothing changes.',
      params: inTable,
      body: json(request),
      answer: preview,
      async run(context, { tableId, body }) {
        const version = await versionOf(context, tableId, body.basedOn);
        const found = await useCases.previewStep(context, {
          ...body,
          tableId,
          basedOn: version,
          view: viewOf(body.view),
        });
        return {
          ...found,
          version,
          columns: found.columns.map(withName),
          columnsRead: found.before.map(withName),
          rowCount: found.counts.chosen,
        };
      },
    }),
    endpoint({
      id: 'applyStep',
      route: 'POST /tables/{tableId}/steps',
      summary: 'Make a step',
      description:
        'It is one changeset, which can be undone. It is a conflict if a cell that it reads has been written since `basedOn`, or if a rule or a job needs what it would remove.',
      params: inTable,
      body: json(
        request.extend({
          digest: z
            .string()
            .optional()
            .describe('A preview’s. If the rows would now differ, it is a conflict.'),
          note,
        }),
      ),
      answer: written,
      run: async (context, input) =>
        useCases.applyStep(context, {
          ...input.body,
          ...(await writeOf(context, input)),
          view: viewOf(input.body.view),
        }),
    }),
  ],
};
