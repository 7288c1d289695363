import { FileError, FORMAT_NAMES, FORMATS, type Format, writeTable, XLSM } from '@emend/formats';
import { z } from 'zod';
import { authoriseView, viewFields } from '../../cleaning/explore/authorise-view';
import { readViewMask, readViewRows } from '../../cleaning/explore/read-view';
import type { ShownTable } from '../../cleaning/explore/shown-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { offloadFile } from '../../platform/runs/heavy-file';
import { heavyWork } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { isFiltered, type View } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { findRelease } from '../releases/find-release';
import { listChanges, listUnresolved } from './cell-lists';
import { type Edition, editionOf, readEdition } from './edition';
import { withFileColumns } from './file-columns';
import { type Rest, readOriginal, readUpload, restFor } from './original';
import { refuseFile } from './refuse-file';
import { readWholeRows, takeRows } from './whole-rows';

const LISTS = { changes: listChanges, unresolved: listUnresolved };

/** In the file's order, unless the view is sorted. Undefined for the table as it stands. */
async function readChosenRows(services: Services, table: ShownTable, view: View) {
  if (view.sort) return readViewRows(services, table, view);
  if (!isFiltered(view)) return undefined;
  const mask = await readViewMask(services, table, view);
  return (await readPresentRows(services, table)).inFileOrder.filter((row) => mask.has(row));
}

const exportSchema = z
  .object({
    ...viewFields,
    releaseId: field.id.optional(),
    content: z.enum(['table', 'changes', 'unresolved'], 'There is no such export.').default('table'),
    isMerged: z.boolean().default(false),
    /** `original` is the format that was uploaded, and for separated text its dialect too. */
    format: z.enum([...FORMAT_NAMES, 'original'], 'Emend cannot write that format.').default('csv'),
    forSpreadsheets: z.boolean().default(false),
    disarmChanges: z.boolean().default(false),
    markChanges: z.boolean().default(false),
    misfitsAsText: z.boolean().default(false),
    asUtf8: z.boolean().default(false),
    allText: z.boolean().default(false),
    signal: field.signal,
  })
  .refine(
    ({ releaseId, at, view }) => !releaseId || (at === undefined && !isFiltered(view) && !view.sort),
    'A release is exported as it was frozen, with no other version, filter or sort.',
  )
  .refine(({ isMerged, content }) => !isMerged || content === 'table', 'Only whole rows can be merged.');

/** All that the file depends on. The edition has no column that is hidden from the person asking. */
interface Export extends Omit<z.output<typeof exportSchema>, 'signal' | 'format'> {
  readonly edition: Edition;
  readonly format: Format;
  readonly ownDialect: boolean;
  readonly isXlsm: boolean;
  /** Whether it is the uploaded file over again, and so has that file's columns. */
  readonly isGivenBack: boolean;
  /** Left out if the file owes nothing to the original. */
  readonly rest?: Rest;
}

async function readContents(services: Services, wanted: Export, written: TableHead) {
  const { edition, view, content, isMerged, rest } = wanted;
  const { table } = edition;
  // As a past version, so that a view goes by the same run as the lists do.
  const only = await readChosenRows(services, { ...table, isPast: true }, view);
  if (content === 'table') {
    // Parquet's categories are a column's whole dictionary, which must not tell of rows that were left out.
    const take = wanted.format === 'parquet' && wanted.isGivenBack ? undefined : takeRows;
    const whole = await readWholeRows(services, written, { only, isMerged, take });
    return { ...whole, original: rest && (await readOriginal(services, written, whole.rows, rest)) };
  }
  const rows = only ?? (await readPresentRows(services, table)).inFileOrder;
  return { table: await LISTS[content](services, edition, rows), rows };
}

export const exporting = heavyWork('export-table', async (services, wanted: Export) => {
  const { edition, isGivenBack } = wanted;
  const written = isGivenBack ? await withFileColumns(services, edition.table) : edition.table;
  const { table, rows, ...contents } = await readContents(services, wanted, written);
  return writeTable(table, { ...wanted, ...contents }).catch((error) => {
    throw error instanceof FileError ? refuseFile(error, written, rows) : error;
  });
});

/**
 * The table with every applied repair and no proposal, or a line for each cell that is changed, or unresolved:
 * as it is now, at a past version, or in a release. `about` says which, in a few words for a file's name.
 */
export const exportTable = defineUseCase(exportSchema, async (context, { signal, ...wanted }) => {
  const { at, view, releaseId, content, isMerged } = wanted;
  const head = await authoriseView(context, wanted);
  const release = releaseId ? await findRelease(context, head, releaseId) : undefined;
  const edition = release ? editionOf(head, release) : await readEdition(context, head);
  const about = [
    release?.name ?? (at && `version ${at}`),
    isFiltered(view) && 'filtered',
    isMerged && 'merged',
    content !== 'table' && content,
  ].filter(Boolean);
  const upload = await readUpload(context, edition.table);
  const format = wanted.format === 'original' ? upload.format : wanted.format;
  const isSeparated = format === 'csv' || format === 'tsv';
  const ownDialect = isSeparated && wanted.format === 'original';
  const usesOriginal =
    content === 'table' && edition.naming.usesOriginal && !wanted.allText && (ownDialect || !isSeparated);
  // The rest of a file may repeat the rows that a filter leaves out.
  const allowed = isFiltered(view) ? 'never' : await restFor(context, edition.table, release !== undefined);
  const rest = usesOriginal ? allowed : undefined;
  const encoding = (usesOriginal && ownDialect && !wanted.asUtf8 && upload.settings.encoding) || 'utf-8';
  // Macros are a part of the rest.
  const isXlsm = upload.isXlsm && wanted.format === 'original' && rest !== undefined && rest !== 'never';
  const { extension, mediaType } = isXlsm ? XLSM : FORMATS[format];
  const isGivenBack = rest !== undefined && format === upload.format;
  const input = { ...wanted, edition, format, ownDialect, isXlsm, isGivenBack, rest };
  return {
    name: edition.naming.tableName,
    about: about.join(', ') || 'cleaned',
    type: { extension, mediaType: mediaType.replace('utf-8', encoding) },
    file: await offloadFile(context, exporting, edition.table, input, signal),
  };
});
