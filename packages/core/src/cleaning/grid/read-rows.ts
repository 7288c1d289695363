import { z } from 'zod';
import { preview } from '../../plain-words';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseView, viewFields } from '../explore/authorise-view';
import { orderRows, placeInView, readViewMask } from '../explore/read-view';
import { digestOf } from '../explore/rows-seen';
import { shownRunId } from '../explore/state-rows';
import { readPageColumns } from './page-cells';

/** A page of the grid, with the columns that the table had at that version. */
export const readRows = defineUseCase(
  z.object({ ...viewFields, offset: field.index, limit: z.int().min(1).max(500) }),
  async (context, { view, offset, limit, ...place }) => {
    const table = await authoriseView(context, place);
    const [mask, runId] = await Promise.all([readViewMask(context, table, view), shownRunId(context, table)]);
    const rows = await orderRows(context, table, mask, view, { offset, limit });
    const columns = await readPageColumns(context, table, runId, rows);
    return {
      version: table.version,
      rowCount: table.rowCount,
      columns: table.columns.map(({ id, title, isKey }) => ({ id, title, isKey })),
      total: mask.count(),
      digest: digestOf(mask),
      rows: Array.from(rows, (row) => ({
        row,
        cells: columns.map((column) => ({
          value: preview(column.valueAt(row)),
          status: column.statusAt(row),
        })),
      })),
    };
  },
);

/** Where a row stands in a view, if it is there. */
export const findRow = defineUseCase(
  z.object({ ...viewFields, row: field.index }),
  async (context, { view, row, ...place }) => ({
    index: await placeInView(context, await authoriseView(context, place), view, row),
  }),
);
