import { z } from 'zod';
import { fillPage, limitField } from '../../platform/requests/page';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseView, viewFields } from '../explore/authorise-view';
import { readViewMask } from '../explore/read-view';
import { readShownColumn } from '../explore/shown-column';
import { shownRunId } from '../explore/state-rows';

/** A view's rows from an id on, by id whatever its sort, and with whole values. */
export const listRows = defineUseCase(
  z.object({ ...viewFields, fromRow: field.index.default(0), limit: limitField }),
  async (context, { view, fromRow, limit, ...place }) => {
    const table = await authoriseView(context, place);
    const runId = await shownRunId(context, table);
    const [rows, columns] = await Promise.all([
      readViewMask(context, table, view).then((mask) => mask.rows()),
      Promise.all(table.columns.map(({ id }) => readShownColumn(context, table, runId, id))),
    ]);
    const start = rows.findIndex((row) => row >= fromRow);
    const page = fillPage(start < 0 ? [] : rows.subarray(start), limit, (row) => {
      const cells = columns.map((column, position) => ({
        columnId: table.columns[position].id,
        value: column.valueAt(row),
        status: column.statusAt(row),
      }));
      return { item: { row, cells }, values: cells.map(({ value }) => value) };
    });
    return { version: table.version, ...page };
  },
);
