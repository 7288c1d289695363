import { Refusal, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { LIMITS } from '@emend/formats';
import { z } from 'zod';
import {
  basedOn,
  column,
  done,
  endpoint,
  inRow,
  inTable,
  nothing,
  row,
  withColumn,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, rowAfter, rowPaging } from '../paging';

const RIGHT_VALUE = 'Its right value, or null if it is wrong and that is not known.';
const UNSURE = 'Of a column that is left out, nothing is said.';

const label = z
  .object({
    row,
    cells: z.array(z.object({ column, value: z.string().nullable().describe(RIGHT_VALUE) })).describe(UNSURE),
  })
  .meta({ id: 'Label' });

const labelledCells = z
  .array(z.object({ column, value: field.value.nullable().describe(RIGHT_VALUE) }))
  .min(1)
  .max(LIMITS.columns)
  .refine(
    (cells) => new Set(cells.map(({ column }) => column)).size === cells.length,
    'Name each column once.',
  )
  .describe(UNSURE);

function cellLabelOf(value: string | null | undefined) {
  if (value === undefined) return { kind: 'unsure' } as const;
  return value === null ? ({ kind: 'wrong' } as const) : ({ kind: 'corrected', value } as const);
}

export const labels: Section = {
  name: 'Labels',
  description:
    'For curators. A label gives the right values of one row, and the table’s method learns from it.',
  endpoints: [
    endpoint({
      id: 'claimRows',
      route: 'POST /tables/{tableId}/labels/claim',
      summary: 'Take the rows to label next',
      description:
        'The rows that would teach most. They are yours until you label or skip them, or for half an hour.',
      params: inTable,
      answer: z.object({
        rows: z.array(row),
        isChoosing: z.boolean().describe('A worker is choosing more. If there are no rows, ask again.'),
      }),
      async run(context, { tableId }) {
        const { rows, sampling } = await useCases.claimRows(context, { tableId });
        return { rows, isChoosing: sampling.isActive };
      },
    }),
    endpoint({
      id: 'labelRow',
      route: 'PUT /tables/{tableId}/rows/{row}/label',
      summary: 'Label a row',
      description:
        'Any row, claimed or not. Its corrections are applied, and it replaces the row’s earlier label.',
      params: inRow,
      body: json(z.object({ cells: labelledCells, basedOn })),
      answer: written,
      async run(context, { tableId, row, body, writeId }) {
        const { columns, version } = await useCases.getTable(context, { tableId });
        const unknown = body.cells.find(({ column }) => !columns.some(({ id }) => id === column));
        if (unknown) throw new Refusal('notFound', 'This table has no such column.');
        const cells = columns.map(({ id }) =>
          cellLabelOf(body.cells.find(({ column }) => column === id)?.value),
        );
        const write = await writeOf(context, {
          tableId,
          writeId,
          body: { basedOn: body.basedOn ?? version },
        });
        return useCases.labelRow(context, { ...write, row, cells, columnIds: columns.map(({ id }) => id) });
      },
    }),
    endpoint({
      id: 'withdrawLabel',
      route: 'DELETE /tables/{tableId}/rows/{row}/label',
      summary: 'Withdraw a label',
      description: 'One of your own, or anyone’s if you are an admin. Its corrections go with it.',
      params: inRow,
      answer: written,
      run: (context, { tableId, row, writeId }) =>
        useCases.withdrawLabel(context, { tableId, row, idempotencyKey: writeId }),
    }),
    endpoint({
      id: 'skipRow',
      route: 'POST /tables/{tableId}/rows/{row}/skip',
      summary: 'Skip a claimed row',
      description: 'It is not offered again.',
      params: inRow,
      answer: nothing,
      run: (context, { tableId, row }) => useCases.skipRow(context, { tableId, row }).then(done),
    }),
    endpoint({
      id: 'listLabels',
      route: 'GET /tables/{tableId}/labels',
      summary: 'List labels',
      description: 'By row, with any later edits of their cells.',
      params: { ...inTable, ...rowPaging },
      answer: listOf(label),
      async run(context, { tableId, ...page }) {
        const found = await useCases.listLabels(context, {
          tableId,
          fromRow: rowAfter(page.cursor),
          limit: page.limit,
        });
        const items = found.items.map(({ row, cells }) => ({ row, cells: cells.map(withColumn) }));
        return cutPage({ ...found, items }, page, ({ row }) => [row]);
      },
    }),
  ],
};
