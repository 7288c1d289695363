import { type Context, exportAuditPack, exportTable, Refusal, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { FORMAT_NAMES, FORMATS, XLSM } from '@emend/formats';
import { z } from 'zod';
import {
  authorOf,
  count,
  endpoint,
  id,
  inTable,
  note,
  person,
  time,
  version,
  withCreatedAt,
} from '../fields';
import { attachment } from '../files/download';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, paging } from '../paging';

const EXPORT_REMEDIES = ['misfitsAsText', 'asUtf8'];

const file = z.custom<Response>();
const inRelease = { ...inTable, releaseId: id };

const release = z
  .object({
    id,
    name: z.string(),
    note: z.string().nullable(),
    version,
    author: person,
    createdAt: time,
    rowCount: count,
    contents: z
      .object({
        changedCount: count,
        unresolvedCount: count,
        sha256: z.string().describe('Of its export as CSV.'),
        fingerprint: z.string().describe('Of its audit pack.'),
      })
      .nullable()
      .describe('Null if any column of the dataset is hidden from you.'),
  })
  .meta({ id: 'Release' });

async function findReleases(context: Context, input: Parameters<typeof useCases.listReleases>[1]) {
  const { releases, next } = await useCases.listReleases(context, input);
  const items = releases.map((found) => ({
    ...withCreatedAt(found),
    author: authorOf(found),
    contents: found.whole,
  }));
  return { items, hasMore: next !== null };
}

async function readRelease(context: Context, { tableId, releaseId }: { tableId: string; releaseId: string }) {
  const [found] = (await findReleases(context, { tableId, releaseId })).items;
  if (!found) throw new Refusal('notFound', 'This table has no such release.');
  return found;
}

/** A page offers it as a button. */
function nameRemedy(error: unknown): never {
  if (!(error instanceof Refusal && EXPORT_REMEDIES.some((name) => name === error.field))) throw error;
  throw new Refusal(error.code, `${error.message} Ask again with ${error.field}=true.`);
}

export const exportsAndReleases: Section = {
  name: 'Exports and releases',
  description: 'Every role can export what it can see. A release names one version for good.',
  endpoints: [
    endpoint({
      id: 'exportTable',
      route: 'GET /tables/{tableId}/export',
      summary: 'Export a table',
      description: 'With every repair that has been applied, and no proposal.',
      params: {
        ...inTable,
        format: z
          .enum(['original', ...FORMAT_NAMES])
          .default('csv')
          .describe(
            '`original` is the format that was uploaded, or XLSX for XLS, XLSB and ODS. Only it keeps the macros of an XLSM workbook. Separated text then has its own separator, encoding and line ends.',
          ),
        content: z
          .enum(['table', 'changes', 'unresolved'])
          .default('table')
          .describe('The rows, or a line for each cell that has changed, or for each that is still suspect.'),
        version: version.optional().describe('By default, the newest.'),
        releaseId: id.optional().describe('In place of `version`.'),
        isMerged: z.boolean().default(false).describe('One row for each group of linked duplicates.'),
        forSpreadsheets: z.boolean().default(false).describe('Disarms formulas in CSV and TSV.'),
        markChanges: z.boolean().default(false).describe('Colours the changed cells of a workbook.'),
        misfitsAsText: z
          .boolean()
          .default(false)
          .describe(
            'Writes a column as text if its type cannot hold a repaired value, which is otherwise refused.',
          ),
        asUtf8: z.boolean().default(false).describe('With `original`, writes separated text in UTF-8.'),
        allText: z
          .boolean()
          .default(false)
          .describe('Writes every cell as text, and takes nothing from the uploaded file.'),
      },
      answer: file,
      mediaTypes: [...Object.values(FORMATS), XLSM].map(({ mediaType }) => mediaType.split(';')[0]),
      run: (context, { version: at, ...input }) =>
        exportTable(context, { ...input, at }).then(attachment, nameRemedy),
    }),
    endpoint({
      id: 'freezeRelease',
      route: 'POST /tables/{tableId}/releases',
      summary: 'Freeze a release',
      description: 'For curators from whom no column is hidden.',
      params: inTable,
      body: json(
        z.object({
          name: field.name.describe('One that no other release of the table has.'),
          note,
          version: version.optional().describe('By default, the newest.'),
        }),
      ),
      status: 201,
      answer: release,
      async run(context, { tableId, body }) {
        const { releaseId } = await useCases.freezeRelease(context, { ...body, tableId, at: body.version });
        return readRelease(context, { tableId, releaseId });
      },
    }),
    endpoint({
      id: 'listReleases',
      route: 'GET /tables/{tableId}/releases',
      summary: 'List releases',
      description: 'Newest first.',
      params: { ...inTable, ...paging(id) },
      answer: listOf(release),
      run: async (context, { tableId, ...page }) =>
        cutPage(await findReleases(context, { tableId, after: page.cursor?.[0] }), page, ({ id }) => [id]),
    }),
    endpoint({
      id: 'getRelease',
      route: 'GET /tables/{tableId}/releases/{releaseId}',
      summary: 'Read a release',
      params: inRelease,
      answer: release,
      run: readRelease,
    }),
    endpoint({
      id: 'exportAuditPack',
      route: 'GET /tables/{tableId}/releases/{releaseId}/audit-pack',
      summary: 'Export a release’s audit pack',
      description: 'For those from whom no column is hidden. `emend verify` checks it without a server.',
      params: inRelease,
      answer: file,
      mediaTypes: ['application/zip'],
      run: (context, input) => exportAuditPack(context, input).then(attachment),
    }),
  ],
};
