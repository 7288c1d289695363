import { type Context, Refusal, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { LIMITS, readingSettingsSchema } from '@emend/formats';
import { z } from 'zod';
import {
  basedOn,
  column,
  count,
  endpoint,
  id,
  inTable,
  readVersion,
  row,
  time,
  version,
  withColumn,
  withCreatedAt,
  writeOf,
  written,
} from '../fields';
import { receiveFile } from '../files/receive-file';
import { sheetChoiceSchema, tableOfSheet } from '../files/sheet-choice';
import type { BodyReader, Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listFrom, listOf, pageOf, paging } from '../paging';
import { planReload } from '../plan-reload';
import { readRun, run, showRun } from './runs';

const file: BodyReader<{ byteLength: number; sha256: string }, Context> = {
  async read(request, context) {
    // Its boundaries would be imported as rows.
    if (/^multipart\//i.test(request.headers.get('content-type') ?? '')) {
      throw new Refusal('invalid', 'Send the file itself as the body, and not a form that holds it.');
    }
    const { uploadId, ...body } = await receiveFile(context, request);
    return { body, digest: body.sha256, writeId: uploadId };
  },
};

const uploadId = id.describe('One of your own uploads.');
const settings = readingSettingsSchema.meta({ id: 'FileSettings' }).optional();

const mode = z.enum(['replace', 'append', 'update']);

const comparison = z
  .object({
    mode,
    suggestedMode: mode
      .nullable()
      .describe('A better fit, where a file removes most rows or appends some that the table has.'),
    rows: z.object({ same: count, changed: count, added: count, removed: count }),
    decided: z
      .object({
        fixesCarried: count,
        confirmationsCarried: count,
        mended: count.describe('The file now has the right value itself.'),
        lapsed: count.describe('The file has another value, so the decision no longer holds.'),
      })
      .describe('What became of the cells that had been repaired or confirmed.'),
    blankKeyCount: count,
    repeatedKeyCount: count,
    otherRecordCount: count.describe(
      'Rows that are new although the table has their key, as they are plainly other records.',
    ),
    knownRowCount: count.describe('Rows that are appended although the table has them, or their key.'),
    recipe: z.object({
      fixedCount: count.describe('Cells, each counted once.'),
      steps: z.array(
        z.object({
          id: z.int(),
          title: z.string(),
          fixedCount: count,
          proposedCount: count.describe('In protected columns.'),
          failureCount: count.describe('Cells that it could not work out, and flagged.'),
        }),
      ),
    }),
    drift: z
      .array(
        z.object({
          kind: z.enum(['newColumn', 'missingColumn', 'newFormat', 'newCategory', 'moreBlanks']),
          title: z.string().describe('The column’s, in the file.'),
          count: count.optional().describe('The cells that show it.'),
          examples: z.array(z.string()).optional(),
          shareBefore: z.number().optional().describe('Of blanks.'),
          shareNow: z.number().optional().describe('Of blanks, in the new and changed rows.'),
        }),
      )
      .describe('How the file is unlike the earlier ones.'),
    key: z.array(column).nullable().describe('The columns by which rows were matched, if that was recorded.'),
  })
  .meta({ id: 'Comparison' });

type Compared = Awaited<ReturnType<typeof useCases.getReload>>['comparison'];

const showComparison = (compared: Compared) =>
  compared && {
    ...compared,
    blankKeyCount: compared.blankKeys.count,
    repeatedKeyCount: compared.repeatedKeys.count,
    otherRecordCount: compared.otherRecords.count,
    knownRowCount: compared.knownRows.count,
  };

export const reload = run
  .omit({ result: true })
  .extend({ comparison: comparison.nullable().describe('Once it has succeeded.') })
  .meta({ id: 'Reload' });

export async function readReload(context: Context, { tableId, runId }: { tableId: string; runId: string }) {
  const found = await useCases.getReload(context, { tableId, runId });
  return { ...showRun(found), comparison: showComparison(found.comparison) };
}

const load = z
  .object({
    version,
    fileName: z.string(),
    createdAt: time,
    rowCount: count,
    setAsideCount: count.describe('Rows that did not fit the header. They are not cleaned.'),
    notes: z
      .array(z.string())
      .describe('What was odd about the file. Empty if any column is hidden from you.'),
    isUndone: z.boolean(),
    comparison: comparison.nullable().describe('With the file before it.'),
  })
  .meta({ id: 'Load' });

const side = z.enum(['ours', 'source']);

const conflict = z
  .object({
    row,
    column,
    ours: z.string().describe('The repaired or confirmed value.'),
    oldSource: z.string(),
    newSource: z.string(),
    kept: z
      .enum([...side.options, 'other'])
      .nullable()
      .describe('Whose value has since been put or confirmed there. Null while it is open.'),
  })
  .meta({ id: 'Conflict' });

const choices = z.object({
  cells: z.array(z.object({ row, column, keep: side })).default([]),
  all: side.optional().describe('For every other conflict that is open.'),
});

const readChoices = ({ all, cells }: z.output<typeof choices>) => ({
  all,
  cells: cells.map(({ column, ...cell }) => ({ ...cell, columnId: column })),
});

export const files: Section = {
  name: 'Files',
  description:
    'Upload a file, then import it as a new table or reload it into one that exists. For admins, and for domain experts where it is a reference table.',
  endpoints: [
    endpoint({
      id: 'uploadFile',
      route: 'POST /uploads',
      summary: 'Upload a file',
      description:
        'The body is the file itself, and not a form. It is deleted after a day unless it has been imported.',
      params: { name: z.string().min(1).max(255).describe('The file’s name, with its extension.') },
      body: file,
      status: 201,
      answer: z.object({ id, name: z.string(), byteLength: count, sha256: z.string() }),
      run: async (_context, { name, body, writeId }) => ({ id: writeId, name, ...body }),
    }),
    endpoint({
      id: 'importTable',
      route: 'POST /imports',
      summary: 'Import a new table',
      description:
        'The run has a `tableId` once it has succeeded. With `sheets` it is the first sheet’s, and its dataset lists the rest. An upload is imported only once: to ask again gives the first run.',
      body: json(
        z.object({
          uploadId,
          name: field.name.describe('The table’s, and a new dataset’s. With `sheets`, only the dataset’s.'),
          datasetId: id
            .optional()
            .describe('By default a new one, which takes an admin of the installation.'),
          isReference: z.boolean().default(false).describe('It is there for rules to look values up in.'),
          settings: settings.describe('How to read the file. What is left out is detected.'),
          sheets: z
            .array(
              sheetChoiceSchema.extend({ name: field.name.optional().describe('By default the sheet’s.') }),
            )
            .optional()
            .describe('Makes a table of each of these sheets of a workbook, up to 50: all of them, or none.'),
        }),
      ),
      status: 202,
      answer: run,
      async run(context, { body: { settings = {}, sheets, ...body } }) {
        const input = { ...body, settings, sheets: sheets?.map((sheet) => tableOfSheet(sheet, settings)) };
        return readRun(context, await useCases.startImport(context, input));
      },
    }),
    endpoint({
      id: 'reloadTable',
      route: 'POST /tables/{tableId}/reloads',
      summary: 'Load a table’s next file',
      description: 'Repairs carry over to the cells that the file has not changed.',
      params: inTable,
      body: json(
        z.object({
          uploadId,
          mode: mode
            .default('replace')
            .describe(
              '`replace` removes the rows that the file lacks. `append` adds every row. `update` changes the rows whose key it has, in the columns that it has, and adds the others.',
            ),
          settings: settings.describe('By default the last file’s, if they fit.'),
          mapping: z
            .array(z.union([column, z.enum(['new', 'none'])]))
            .max(LIMITS.columns)
            .optional()
            .describe(
              'For each column of the file, in order: a column’s id, `new` or `none`. By default they go by name, and an unknown name is refused.',
            ),
          key: z
            .array(column)
            .max(LIMITS.columns)
            .optional()
            .describe(
              'The columns by which rows are matched. By default the table’s key, unless it pairs different records, or else the nearly unique column under which rows agree best.',
            ),
          choices: choices
            .optional()
            .describe(
              'Whose value to keep where the file changes a repaired or confirmed cell. By default the source’s stands, and the conflict stays open.',
            ),
          repeatsJobs: z.boolean().default(true).describe('Runs the table’s finished jobs again.'),
          isTrial: z.boolean().default(false).describe('Only compares the file with the table.'),
        }),
      ),
      status: 202,
      answer: reload,
      async run(context, { tableId, body }) {
        const { settings, mapping } = await planReload(context, tableId, body);
        const { uploadId, key: keyColumnIds, mode, repeatsJobs, isTrial } = body;
        const reload = {
          mode,
          mapping,
          keyColumnIds,
          repeatsJobs,
          isTrial,
          choices: body.choices && readChoices(body.choices),
        };
        const { runId } = await useCases.startReload(context, { tableId, uploadId, settings, reload });
        return readReload(context, { tableId, runId });
      },
    }),
    endpoint({
      id: 'getReload',
      route: 'GET /tables/{tableId}/reloads/{runId}',
      summary: 'Read a reload',
      description: 'Its run, and in the end how the file compares.',
      params: { ...inTable, runId: id },
      answer: reload,
      run: readReload,
    }),
    endpoint({
      id: 'listLoads',
      route: 'GET /tables/{tableId}/loads',
      summary: 'List a table’s files',
      description: 'For every role. Newest first, and the newest that has not been undone is in force.',
      params: { ...inTable, ...paging(version) },
      answer: listOf(load),
      async run(context, { tableId, ...page }) {
        const { loads } = await useCases.listLoads(context, { tableId });
        const all = loads.map((load) => ({
          ...withCreatedAt(load),
          comparison: showComparison(load.comparison),
        }));
        return pageOf(all, page, ({ version }) => [version], 'descending');
      },
    }),
    endpoint({
      id: 'listLoadedFindings',
      route: 'GET /tables/{tableId}/loads/findings',
      summary: 'List what is new and needs a person',
      description:
        'For every role. The open flags and proposals in the cells that the last load added or changed, by row. More may come until the table’s cleaning run has ended. Long values are cut short.',
      params: { ...inTable, ...paging(field.index, field.index) },
      answer: listOf(
        z.object({ row, column, value: z.string(), proposal: z.string().nullable(), reason: z.string() }),
      ).extend({ version: readVersion }),
      async run(context, { tableId, cursor: after, limit }) {
        const { cells, next, version } = await useCases.listLoadedFindings(context, {
          tableId,
          after,
          limit,
        });
        return { ...listFrom(cells.map(withColumn), next), version };
      },
    }),
    endpoint({
      id: 'listConflicts',
      route: 'GET /tables/{tableId}/conflicts',
      summary: 'List the decided cells that changed at source',
      description:
        'For every role. Those that the file in force changed, by row. A value of more than 1,000 characters is cut short.',
      params: {
        ...inTable,
        trialId: id
          .optional()
          .describe('A trial’s run, for the first 10,000 that its file would change instead.'),
        ...paging(field.index, field.index),
      },
      answer: listOf(conflict).extend({ version: readVersion }),
      async run(context, { cursor: after, ...input }) {
        const { conflicts, next, version } = await useCases.listConflicts(context, { ...input, after });
        return { ...listFrom(conflicts.map(withColumn), next), version };
      },
    }),
    endpoint({
      id: 'settleConflicts',
      route: 'POST /tables/{tableId}/conflicts/choices',
      summary: 'Keep our value or the source’s',
      description: 'For curators. One changeset: our value repairs the cell, and the source’s confirms it.',
      params: inTable,
      body: json(choices.extend({ basedOn })),
      answer: written,
      run: async (context, input) =>
        useCases.settleConflicts(context, { ...readChoices(input.body), ...(await writeOf(context, input)) }),
    }),
  ],
};
