import { useCases } from '@emend/core';
import { METHOD_NAMES } from '@emend/core/methods';
import { CELL_STATUSES } from '@emend/core/requests';
import { COLUMN_MODES, TYPE_NAMES } from '@emend/values/settings';
import { z } from 'zod';
import {
  basedOn,
  column,
  count,
  done,
  endpoint,
  id,
  inDataset,
  inTable,
  nothing,
  person,
  readVersion,
  version,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';

const dataset = z
  .object({
    id,
    name: z.string(),
    tables: z.array(z.object({ id, name: z.string(), isReference: z.boolean(), rowCount: count })),
  })
  .meta({ id: 'Dataset' });

const settings = z.object({
  type: z.enum(TYPE_NAMES).optional().describe('Inferred if it is left out.'),
  style: z
    .string()
    .optional()
    .describe('The house style, as one value that is written in it. Inferred if it is left out.'),
  mode: z
    .enum(COLUMN_MODES)
    .optional()
    .describe('How far programs may go. Without one, they may propose anything.'),
});
const chosen = settings.describe('What people have chosen.');
const inColumn = { ...inTable, column };

const table = z
  .object({
    id,
    datasetId: id,
    name: z.string(),
    version: version.describe('Rises with every changeset. The first file is version 1.'),
    rowCount: count,
    columns: z
      .array(
        z.object({
          id: column,
          name: z.string().describe('As the pages show it, which is never blank.'),
          isProtected: z.boolean(),
          settings: chosen,
        }),
      )
      .describe('In order, without those that are hidden from you.'),
    method: z.enum(METHOD_NAMES),
    isCleaning: z.boolean().describe('A cleaning run is waiting or at work, so newer proposals are coming.'),
    labelCount: count,
    cellCounts: z
      .object(Object.fromEntries(CELL_STATUSES.map((status) => [status, count])))
      .describe('How many cells have each status.'),
  })
  .meta({ id: 'Table' });

export const datasets: Section = {
  name: 'Datasets and tables',
  description:
    'A dataset holds tables, and people hold roles on it. You see only those on which you have one.',
  endpoints: [
    endpoint({
      id: 'getMe',
      route: 'GET /me',
      summary: 'See whose key this is',
      answer: person.extend({ isAdmin: z.boolean().describe('Of the installation.') }),
      run: async ({ actor }) => actor,
    }),
    endpoint({
      id: 'listDatasets',
      route: 'GET /datasets',
      summary: 'List your datasets',
      description: 'Oldest first.',
      params: paging(id),
      answer: listOf(dataset),
      run: async (context, page) => pageOf(await useCases.listDatasets(context, {}), page, ({ id }) => [id]),
    }),
    endpoint({
      id: 'getDataset',
      route: 'GET /datasets/{datasetId}',
      summary: 'Read a dataset',
      params: inDataset,
      answer: dataset,
      run: (context, { datasetId }) => useCases.getDataset(context, { datasetId }),
    }),
    endpoint({
      id: 'deleteDataset',
      route: 'DELETE /datasets/{datasetId}',
      summary: 'Delete a dataset',
      description: 'For its admins. Its tables, history, files and releases go too, for good.',
      params: inDataset,
      answer: nothing,
      run: (context, { datasetId }) => useCases.deleteDataset(context, { datasetId }).then(done),
    }),
    endpoint({
      id: 'getTable',
      route: 'GET /tables/{tableId}',
      summary: 'Read a table',
      description: 'Its columns, and where the work on it stands.',
      params: inTable,
      answer: table,
      async run(context, { tableId }) {
        const { dataset, columns, method, run, counts, ...head } = await useCases.getTable(context, {
          tableId,
        });
        return {
          ...head,
          datasetId: dataset.id,
          columns: columns.map((column) => ({ ...column, name: column.title })),
          method: method as (typeof METHOD_NAMES)[number],
          isCleaning: run.isActive,
          cellCounts: counts,
        };
      },
    }),
    endpoint({
      id: 'getColumn',
      route: 'GET /tables/{tableId}/columns/{column}',
      summary: 'Read a column’s type and style',
      params: inColumn,
      answer: z.object({
        version: readVersion,
        type: z.enum(TYPE_NAMES).describe('As chosen, or else as inferred.'),
        style: z.string().nullable().describe('A value in the house style. Text has none.'),
        settings: chosen,
      }),
      run: (context, { tableId, column }) => useCases.getColumnFormat(context, { tableId, columnId: column }),
    }),
    endpoint({
      id: 'setColumnSettings',
      route: 'PUT /tables/{tableId}/columns/{column}/settings',
      summary: 'Set a column’s type, style and mode',
      description:
        'For curators and experts. It replaces all three, and a style fixes the type that it is of. No cell changes: the column’s proposals are set aside, and the table is cleaned again.',
      params: inColumn,
      body: json(settings.extend({ basedOn })),
      answer: written,
      run: async (context, input) =>
        useCases.setColumnFormat(context, {
          ...input.body,
          ...(await writeOf(context, input)),
          columnId: input.column,
        }),
    }),
  ],
};
