import { z } from 'zod';
import { preview } from '../../plain-words';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseView, viewFields } from '../explore/authorise-view';
import { orderRows, readViewMask, readViewRows } from '../explore/read-view';
import { digestOf } from '../explore/rows-seen';
import { readShownColumn } from '../explore/shown-column';
import { shownRunId } from '../explore/state-rows';

/** A page of the grid, with the columns that the table had at that version. */
export const readRows = defineUseCase(
  z.object({ ...viewFields, offset: field.index, limit: z.int().min(1).max(500) }),
  async (context, { view, offset, limit, ...place }) => {
    const table = await authoriseView(context, place);
    const [mask, columns] = await Promise.all([
      readViewMask(context, table, view),
      shownRunId(context, table).then((runId) =>
        Promise.all(table.columns.map(({ id }) => readShownColumn(context, table, runId, id))),
      ),
    ]);
    const rows = await orderRows(context, table, mask, view, { offset, limit });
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
  async (context, { view, row, ...place }) => {
    const index = (await readViewRows(context, await authoriseView(context, place), view)).indexOf(row);
    return { index: index < 0 ? null : index };
  },
);
