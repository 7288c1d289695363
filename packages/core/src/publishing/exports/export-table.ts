import { z } from 'zod';
import { authoriseView, viewFields } from '../../cleaning/explore/authorise-view';
import { readViewMask, readViewRows } from '../../cleaning/explore/read-view';
import type { ShownTable } from '../../cleaning/explore/shown-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { isFiltered, type View } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { findRelease } from '../releases/find-release';
import { listChanges, listUnresolved } from './cell-lists';
import { editionOf, readEdition } from './edition';
import { readWholeRows } from './whole-rows';

const LISTS = { changes: listChanges, unresolved: listUnresolved };

/** In the file's order, unless the view is sorted. Undefined for the table as it stands. */
async function readChosenRows(services: Services, table: ShownTable, view: View) {
  if (view.sort) return readViewRows(services, table, view);
  if (!isFiltered(view)) return undefined;
  const mask = await readViewMask(services, table, view);
  return (await readPresentRows(services, table)).inFileOrder.filter((row) => mask.has(row));
}

/**
 * The table with every applied repair and no proposal, or a line for each cell that is changed, or unresolved:
 * as it is now, at a past version, or in a release. `about` says which, in a few words for a file's name.
 */
export const exportTable = defineUseCase(
  z
    .object({
      ...viewFields,
      releaseId: field.id.optional(),
      content: z.enum(['table', 'changes', 'unresolved'], 'There is no such export.').default('table'),
      isMerged: z.boolean().default(false),
    })
    .refine(
      ({ releaseId, at, view }) => !releaseId || (at === undefined && !isFiltered(view) && !view.sort),
      'A release is exported as it was frozen, with no other version, filter or sort.',
    )
    .refine(({ isMerged, content }) => !isMerged || content === 'table', 'Only whole rows can be merged.'),
  async (context, { tableId, at, view, releaseId, content, isMerged }) => {
    const head = await authoriseView(context, { tableId, at });
    const release = releaseId ? await findRelease(context, head, releaseId) : undefined;
    const edition = release ? editionOf(head, release) : await readEdition(context, head);
    const { table, naming } = edition;
    // As a past version, so that a view goes by the same run as the lists do.
    const only = await readChosenRows(context, { ...table, isPast: true }, view);
    const about = [
      release?.name ?? (at && `version ${at}`),
      isFiltered(view) && 'filtered',
      isMerged && 'merged',
      content !== 'table' && content,
    ].filter(Boolean);
    const names = { name: naming.tableName, about: about.join(', ') || 'cleaned' };
    if (content === 'table')
      return { ...names, ...(await readWholeRows(context, table, { only, isMerged })) };
    const rows = only ?? (await readPresentRows(context, table)).inFileOrder;
    return { ...names, table: await LISTS[content](context, edition, rows), setAside: [] };
  },
);
