import { searchRows, sortRows } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { CELL_STATUSES, type ColumnView, readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { preview } from '../plain-words';
import { columnOf, type TableHead } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

const viewSchema = z.object({
  search: z.string().max(1000, 'Search for at most 1,000 characters.').optional(),
  /** Rows that have a cell with this status. */
  status: z.enum(CELL_STATUSES).optional(),
  sort: z.object({ columnId: field.index, descending: z.boolean() }).optional(),
});

function selectRows(
  table: TableHead,
  columns: readonly ColumnView[],
  { search, status, sort }: z.infer<typeof viewSchema>,
) {
  const current = columns.map(({ snapshot }) => snapshot.current);
  let rows: Uint32Array = new Uint32Array(table.rowCount).map((_, row) => row);
  if (status) {
    const wanted = new Uint8Array(table.rowCount);
    for (const column of columns)
      for (const [row, has] of column.statuses()) if (has === status) wanted[row] = 1;
    rows = rows.filter((row) => wanted[row]);
  }
  if (search) rows = searchRows(current, rows, search);
  if (sort)
    rows = sortRows(current[table.columns.indexOf(columnOf(table, sort.columnId))], rows, sort.descending);
  return rows;
}

/** A page of the grid. */
export const readRows = defineUseCase(
  z.object({
    tableId: field.id,
    view: viewSchema.default({}),
    offset: field.index,
    limit: z.int().min(1).max(500),
  }),
  async (context, { tableId, view, offset, limit }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const runId = await latestCleanRunId(context, tableId);
    const columns = await readColumnViews(context, table, runId);
    const rows = await context.cache.load(
      `rows/${tableId}/${table.version}/${runId}/${table.columns.map(({ id }) => id)}/${JSON.stringify(view)}`,
      async () => {
        const value = selectRows(table, columns, view);
        return { value, bytes: value.byteLength };
      },
    );
    return {
      total: rows.length,
      rows: Array.from(rows.subarray(offset, offset + limit), (row) => ({
        row,
        cells: columns.map((column) => ({
          value: preview(column.valueAt(row)),
          status: column.statusAt(row),
        })),
      })),
    };
  },
);
