import { markedRows } from '@emend/table';
import { narrow, searchRows, sortRows, testValues } from '@emend/table/explore';
import { sightChangedAt } from '../access/withheld';
import type { Services } from '../services/services';
import { columnOf, type TableHead } from '../snapshot/head';
import { readPresentRows } from '../snapshot/present-rows';
import { ruleRows } from './rule-rows';
import { readIndexedColumn } from './shown-column';
import { readStateMask, shownRunId } from './state-rows';
import type { Facet, View } from './view';

/** Some rows, as a byte a row id. The key names all that they depend on besides the table's version. */
export interface RowSet {
  readonly key: string;
  read(): Promise<Uint8Array>;
}

function cached<Rows extends Uint8Array | Uint32Array>(
  { cache }: Services,
  table: TableHead,
  key: string,
  read: () => Promise<Rows>,
): Promise<Rows> {
  const seen = `${table.id}/${table.version}/${sightChangedAt(table)}/${table.columns.map(({ id }) => id)}`;
  return cache.load(`view/${seen}/${key}`, async () => {
    const value = await read();
    return { value, bytes: value.byteLength + key.length };
  });
}

async function facetRows(services: Services, table: TableHead, facet: Facet): Promise<RowSet> {
  if (facet.kind === 'rule') return ruleRows(services, table, facet.ruleId);
  if (facet.columnId !== undefined) columnOf(table, facet.columnId);
  const key = JSON.stringify({ ...facet, exclude: undefined });
  if (facet.kind === 'state') {
    const runId = await shownRunId(services, table);
    return { key: `${key}/${runId}`, read: () => readStateMask(services, table, runId, facet) };
  }
  return {
    key,
    read: async () => testValues(await readIndexedColumn(services, table, facet.columnId), facet),
  };
}

function foundRows(services: Services, table: TableHead, text: string): RowSet {
  const read = async () => {
    const columns = await Promise.all(table.columns.map(({ id }) => readIndexedColumn(services, table, id)));
    return searchRows(columns, table.rowIdCount, text);
  };
  return { key: JSON.stringify(text), read };
}

/** Each facet's rows are cached apart, as the counts of one facet are taken under all the others. */
async function viewRows(services: Services, table: TableHead, { facets, search }: View): Promise<RowSet> {
  const sets = await Promise.all(facets.map((facet) => facetRows(services, table, facet)));
  if (search) sets.push(foundRows(services, table, search));
  const isExcluded = (index: number) => facets[index]?.exclude ?? false;
  async function read() {
    const mask = (await readPresentRows(services, table)).mask.slice();
    for (const [index, { key, read }] of sets.entries()) {
      narrow(mask, await cached(services, table, key, read), isExcluded(index));
    }
    return mask;
  }
  return { key: sets.map(({ key }, index) => `${isExcluded(index) ? '-' : '+'}${key}`).join(), read };
}

/** A new byte for each row id, 1 where the view has the row. `table` is as the person asking sees it, at any version. */
export const readViewMask = async (services: Services, table: TableHead, view: View): Promise<Uint8Array> =>
  (await viewRows(services, table, view)).read();

/** The ids of the view's rows, in its order, which is ascending unless it is sorted. The array is shared: do not change it. */
export async function readViewRows(services: Services, table: TableHead, view: View): Promise<Uint32Array> {
  const { sort } = view;
  const { key, read } = await viewRows(services, table, view);
  return cached(services, table, `rows/${sort?.columnId}/${sort?.descending}/${key}`, async () =>
    sort
      ? sortRows(await readIndexedColumn(services, table, sort.columnId), await read(), sort.descending)
      : markedRows(await read()),
  );
}
