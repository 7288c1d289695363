import { createHash } from 'node:crypto';
import { Mask, placeOfRow, searchRows, sortRows, testValues } from '@emend/table/explore';
import { visibilityChangedAt } from '../../access/withheld';
import { type PresentRows, readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { Facet, View } from '../../platform/table/view';
import { readRuler } from '../../tables/formats/read-ruler';
import { ruleRows } from './rule-rows';
import { readIndexedColumn } from './shown-column';
import { readStateMask, shownRunId } from './state-rows';

export interface Page {
  readonly offset?: number;
  readonly limit?: number;
}

/** Some rows. The key names all that they depend on besides the table's version. */
interface RowSet {
  readonly key: string;
  read(): Promise<Mask>;
}

/** Only the version that was last asked for is kept, or a busy table would fill the cache with outdated rows. */
async function cached({ cache }: Services, table: TableHead, { key, read }: RowSet): Promise<Mask> {
  const { version } = table;
  const place = `view/${table.id}/${visibilityChangedAt(table)}/${table.columns.map(({ id }) => id)}/${key}`;
  const kept = cache.get<{ version: number; rows: Mask }>(place);
  if (kept?.version === version) return kept.rows;
  return cache.share(`${version}/${place}`, async () => {
    const rows = await read();
    cache.set(place, { version, rows }, rows.words.byteLength + place.length);
    return rows;
  });
}

const presentMasks = new WeakMap<Uint32Array, Mask>();

/** The rows that the file in force has. */
export async function readPresentMask(services: Services, table: TableHead): Promise<Mask> {
  const { ids } = await readPresentRows(services, table);
  const mask = presentMasks.get(ids) ?? Mask.of(table.rowIdCount, ids);
  presentMasks.set(ids, mask);
  return mask;
}

async function facetRows(services: Services, table: TableHead, facet: Facet): Promise<RowSet> {
  if (facet.kind === 'rule') return ruleRows(services, table, facet.ruleId);
  if (facet.columnId !== undefined) columnOf(table, facet.columnId);
  const key = JSON.stringify({ ...facet, exclude: undefined });
  if (facet.kind === 'state') {
    const runId = await shownRunId(services, table);
    return { key: `${key}/${runId}`, read: () => readStateMask(services, table, runId, facet) };
  }
  const read = async () => {
    const ruler = facet.kind === 'range' ? await readRuler(services, table, facet.columnId) : undefined;
    return testValues(await readIndexedColumn(services, table, facet.columnId), facet, ruler);
  };
  return { key, read };
}

function foundRows(services: Services, table: TableHead, text: string): RowSet {
  const read = async () => {
    const columns = await Promise.all(table.columns.map(({ id }) => readIndexedColumn(services, table, id)));
    return searchRows(columns, await readPresentMask(services, table), text);
  };
  return { key: JSON.stringify(text), read };
}

/**
 * `table` is as the person asking sees it, at any version. Each facet's rows are cached apart, as the counts of one
 * facet are taken under all the others.
 */
export async function readViewMask(
  services: Services,
  table: TableHead,
  { facets, search }: View,
): Promise<Mask> {
  const sets = await Promise.all(facets.map((facet) => facetRows(services, table, facet)));
  if (search) sets.push(foundRows(services, table, search));
  let mask = await readPresentMask(services, table);
  for (const [index, set] of sets.entries()) {
    const rows = await cached(services, table, set);
    mask = facets[index]?.exclude ? mask.without(rows) : mask.and(rows);
  }
  return mask;
}

/** Where steps have made rows, each is beside the one that it came from. */
function laidOutRows({ inFileOrder }: PresentRows, mask: Mask, offset = 0, limit = Number.POSITIVE_INFINITY) {
  const rows = new Uint32Array(Math.max(0, Math.min(limit, mask.count() - offset)));
  for (let at = 0, place = -offset; at < inFileOrder.length && place < rows.length; at++) {
    if (!mask.has(inFileOrder[at])) continue;
    if (place >= 0) rows[place] = inFileOrder[at];
    place++;
  }
  return rows;
}

/** A sort reads the whole column for any page, so it keeps the pages around for whoever scrolls. */
const SORTED_AT_ONCE = 1000;

/** The ids of the mask's rows, in the table's order unless the view is sorted: all of them, or a page. */
export async function orderRows(
  services: Services,
  table: TableHead,
  mask: Mask,
  { sort }: View,
  { offset = 0, limit }: Page = {},
): Promise<Uint32Array> {
  if (!sort && table.layout?.rowsAt)
    return laidOutRows(await readPresentRows(services, table), mask, offset, limit);
  if (!sort) return mask.rows(offset, limit);
  const column = await readIndexedColumn(services, table, sort.columnId);
  const sorting = { descending: sort.descending, ruler: await readRuler(services, table, sort.columnId) };
  const start = offset - (offset % SORTED_AT_ONCE);
  if (limit === undefined || offset + limit > start + SORTED_AT_ONCE)
    return sortRows(column, mask, sorting, offset, limit);
  const rows = createHash('sha256').update(mask.words).digest('base64');
  const key = `sorted/${sort.columnId}/${table.version}/${sort.descending}/${sorting.ruler?.key}/${rows}/${start}`;
  const stretch = await services.cache.load(key, async () => ({
    value: await sortRows(column, mask, sorting, start, SORTED_AT_ONCE),
    bytes: 4 * SORTED_AT_ONCE + key.length,
  }));
  return stretch.slice(offset - start, offset - start + limit);
}

/** Where a row stands in a view, if it is there. */
export async function placeInView(services: Services, table: TableHead, view: View, row: number) {
  const mask = await readViewMask(services, table, view);
  if (row >= mask.length || !mask.has(row)) return null;
  if (!view.sort) return (await orderRows(services, table, mask, view)).indexOf(row);
  const { columnId, descending } = view.sort;
  const sorting = { descending, ruler: await readRuler(services, table, columnId) };
  return placeOfRow(await readIndexedColumn(services, table, columnId), mask, sorting, row);
}

export const readViewRows = async (
  services: Services,
  table: TableHead,
  view: View,
  page?: Page,
): Promise<Uint32Array> => orderRows(services, table, await readViewMask(services, table, view), view, page);
