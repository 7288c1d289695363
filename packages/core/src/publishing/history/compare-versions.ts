import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { preview } from '../../plain-words';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { atVersion, columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readBylines } from './describe-changesets';
import { compareColumns, pageOfChanges, readDifferences } from './differences';
import { pageFields, versionField } from './paging';

async function readWholeRows(services: Services, table: TableHead, columnIds: number[], ids: Uint32Array) {
  const rows = Array.from(ids, (row) => ({ row, values: [] as string[] }));
  for (const columnId of rows.length > 0 ? columnIds : []) {
    const { current } = await readColumn(services, table, columnId);
    for (const { row, values } of rows) values.push(preview(valueAt(current, row)));
  }
  return rows;
}

const schema = z.object({
  tableId: field.id,
  from: versionField,
  to: versionField,
  ...pageFields,
  show: z.enum(['cells', 'added', 'removed']).default('cells'),
  /** Only the cells of this column. */
  columnId: field.index.optional(),
});

export const comparing = heavyWork(
  'compare-versions',
  async (
    services,
    { table, show, columnId, offset, limit, ...versions }: z.output<typeof schema> & { table: TableHead },
  ) => {
    const [from, to] = [atVersion(table, versions.from), atVersion(table, versions.to)];
    if (columnId !== undefined) columnOf(from.version > to.version ? from : to, columnId);
    const { columns, changedCount, added, removed } = await readDifferences(services, from, to);
    const bylineOf = await readBylines(services, table, [from.version, to.version]);
    const chosen = columns.filter(({ column }) => (columnId ?? column.id) === column.id);
    const [whole, head] = show === 'added' ? [added, to] : [removed, from];
    const columnIds = head.columns.map(({ id }) => id);
    return {
      from: bylineOf(from.version),
      to: bylineOf(to.version),
      show,
      changedCount,
      addedCount: added.length,
      removedCount: removed.length,
      columns: columns.map(({ column: { id, title }, rows }) => ({ id, title, changedCount: rows.length })),
      ...compareColumns(from, to),
      /** Of the whole rows, in the version that has them. */
      titles: head.columns.map(({ title }) => title),
      total: show === 'cells' ? chosen.reduce((sum, { rows }) => sum + rows.length, 0) : whole.length,
      cells: show === 'cells' ? pageOfChanges(chosen, offset, limit) : [],
      rows:
        show === 'cells'
          ? []
          : await readWholeRows(services, head, columnIds, whole.subarray(offset, offset + limit)),
    };
  },
);

/** How two versions differ, with a page of the changed cells, or of the rows that were added or removed. */
export const compareVersions = defineUseCase(schema, async (context, input) => {
  const { table } = await authorise(context, input.tableId, 'browse');
  return offload(context, comparing, areLarge([table]), { ...input, table });
});
