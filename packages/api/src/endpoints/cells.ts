import { Refusal, useCases } from '@emend/core';
import { CELL_STATUSES, field } from '@emend/core/requests';
import type { Facet } from '@emend/core/view';
import { z } from 'zod';
import {
  basedOn,
  column,
  confidence,
  endpoint,
  id,
  inCell,
  inRow,
  inTable,
  note,
  readVersion,
  row,
  version,
  withColumn,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, rowAfter, rowPaging } from '../paging';

const status = z.enum(CELL_STATUSES);

const tableRow = z
  .object({
    row,
    cells: z.array(z.object({ column, value: z.string(), status: status.nullable() })),
  })
  .meta({ id: 'Row' });

const showRow = ({ row, cells }: Awaited<ReturnType<typeof useCases.listRows>>['items'][number]) => ({
  row,
  cells: cells.map(withColumn),
});

/** What a verdict is about. */
export const subject = {
  oldValue: z.string().describe('The value before a repair, or else the one that stands.'),
  newValues: z
    .array(z.string())
    .describe('The repair, or each value that a job’s programs propose, or none.'),
};

const finding = { confidence: confidence.nullable(), reason: z.string().nullable() };

const cell = z
  .object({
    row,
    column,
    version: readVersion,
    value: z.string(),
    importedValue: z.string().describe('As the file has it, once the table’s steps have run.'),
    status: status.nullable().describe('Also null where it would show another’s verdict on your task.'),
    flags: z.array(z.object(finding)).describe('The open ones, of people and of programs.'),
    proposals: z.array(z.object({ value: z.string(), ...finding })).describe('The open ones.'),
    subject: z.object(subject).describe('What a verdict on it would judge.'),
  })
  .meta({ id: 'Cell' });

const pastVersion = version.optional().describe('By default, the newest.');

export const cells: Section = {
  name: 'Rows and cells',
  description: 'A value is always text. It has every repair that has been applied, and no proposal.',
  endpoints: [
    endpoint({
      id: 'listRows',
      route: 'GET /tables/{tableId}/rows',
      summary: 'List rows',
      description:
        'By id. To read all pages from one version, send the `version` of the first with the others.',
      params: {
        ...inTable,
        version: pastVersion,
        status: status.optional().describe('Only rows in which some cell has it.'),
        ruleId: id.optional().describe('Only rows that break this rule.'),
        ...rowPaging,
      },
      answer: listOf(tableRow).extend({ version: readVersion }),
      async run(context, { tableId, version: at, status, ruleId, ...page }) {
        const facets: Facet[] = [];
        if (status) facets.push({ kind: 'state', values: [status] });
        if (ruleId) facets.push({ kind: 'rule', ruleId });
        const [fromRow, limit] = [rowAfter(page.cursor), page.limit];
        const found = await useCases.listRows(context, { tableId, at, view: { facets }, fromRow, limit });
        const { items, nextCursor } = cutPage(found, page, ({ row }) => [row]);
        return { items: items.map(showRow), nextCursor, version: found.version };
      },
    }),
    endpoint({
      id: 'getRow',
      route: 'GET /tables/{tableId}/rows/{row}',
      summary: 'Read a row',
      params: { ...inRow, version: pastVersion },
      answer: tableRow.extend({ version: readVersion }),
      async run(context, { tableId, row, version: at }) {
        const { items, version } = await useCases.listRows(context, { tableId, at, fromRow: row, limit: 1 });
        if (items.at(0)?.row !== row)
          throw new Refusal('notFound', `This table has no row with the id ${row}.`);
        return { ...showRow(items[0]), version };
      },
    }),
    endpoint({
      id: 'getCell',
      route: 'GET /tables/{tableId}/rows/{row}/cells/{column}',
      summary: 'Read a cell',
      params: inCell,
      answer: cell,
      async run(context, { tableId, row, column }) {
        const found = await useCases.getCell(context, { tableId, row, columnId: column });
        const { imported, flag, openFlags, proposal, openProposals, subject } = found;
        return {
          ...withColumn(found),
          importedValue: imported,
          flags: [...(flag ? [flag] : []), ...openFlags],
          proposals: [...(proposal ? [{ ...proposal, value: proposal.after }] : []), ...openProposals],
          subject: { ...subject, newValues: [...subject.newValues] },
        };
      },
    }),
    endpoint({
      id: 'setCell',
      route: 'PUT /tables/{tableId}/rows/{row}/cells/{column}',
      summary: 'Give a cell’s right value',
      description: 'For curators. The value that is there confirms the cell, and any other repairs it.',
      params: inCell,
      body: json(z.object({ value: field.value, note, basedOn })),
      answer: written,
      run: async (context, { row, column, ...input }) =>
        useCases.setCell(context, {
          ...input.body,
          ...(await writeOf(context, input)),
          row,
          columnId: column,
        }),
    }),
  ],
};
