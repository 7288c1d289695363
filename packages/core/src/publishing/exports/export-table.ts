import { FileError, FORMAT_NAMES, FORMATS, writeTable } from '@emend/formats';
import { z } from 'zod';
import { authoriseView, viewFields } from '../../cleaning/explore/authorise-view';
import { readViewMask, readViewRows } from '../../cleaning/explore/read-view';
import type { ShownTable } from '../../cleaning/explore/shown-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { offloadFile } from '../../platform/runs/heavy-file';
import { heavyWork } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { isFiltered, type View } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { findRelease } from '../releases/find-release';
import { listChanges, listUnresolved } from './cell-lists';
import { type Edition, editionOf, readEdition } from './edition';
import { readWholeRows } from './whole-rows';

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
    format: z.enum(FORMAT_NAMES, 'Emend cannot write that format.').default('csv'),
    forSpreadsheets: z.boolean().default(false),
    signal: field.signal,
  })
  .refine(
    ({ releaseId, at, view }) => !releaseId || (at === undefined && !isFiltered(view) && !view.sort),
    'A release is exported as it was frozen, with no other version, filter or sort.',
  )
  .refine(({ isMerged, content }) => !isMerged || content === 'table', 'Only whole rows can be merged.');

/** All that the file depends on. The edition has no column that is hidden from the person asking. */
type Export = { edition: Edition } & Omit<z.output<typeof exportSchema>, 'signal'>;

async function readContents(services: Services, { edition, view, content, isMerged }: Export) {
  const { table } = edition;
  // As a past version, so that a view goes by the same run as the lists do.
  const only = await readChosenRows(services, { ...table, isPast: true }, view);
  if (content === 'table') return readWholeRows(services, table, { only, isMerged });
  const rows = only ?? (await readPresentRows(services, table)).inFileOrder;
  return { table: await LISTS[content](services, edition, rows), setAside: [] };
}

export const exporting = heavyWork('export-table', async (services, wanted: Export) => {
  const { table, setAside } = await readContents(services, wanted);
  try {
    return await writeTable(table, {
      format: wanted.format,
      forSpreadsheets: wanted.forSpreadsheets,
      setAside,
    });
  } catch (error) {
    throw error instanceof FileError ? new Refusal('invalid', error.message) : error;
  }
});

/**
 * The table with every applied repair and no proposal, or a line for each cell that is changed, or unresolved:
 * as it is now, at a past version, or in a release. `about` says which, in a few words for a file's name.
 */
export const exportTable = defineUseCase(exportSchema, async (context, { signal, ...wanted }) => {
  const { at, view, releaseId, content, isMerged, format } = wanted;
  const head = await authoriseView(context, wanted);
  const release = releaseId ? await findRelease(context, head, releaseId) : undefined;
  const edition = release ? editionOf(head, release) : await readEdition(context, head);
  const about = [
    release?.name ?? (at && `version ${at}`),
    isFiltered(view) && 'filtered',
    isMerged && 'merged',
    content !== 'table' && content,
  ].filter(Boolean);
  return {
    name: edition.naming.tableName,
    about: about.join(', ') || 'cleaned',
    type: FORMATS[format],
    file: await offloadFile(context, exporting, edition.table, { ...wanted, edition }, signal),
  };
});
