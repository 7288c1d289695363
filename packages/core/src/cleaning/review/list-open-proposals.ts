import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { fillPage, limitField } from '../../platform/requests/page';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readColumnView } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';

/** By column and row: an order in which deciding one page skips nothing of the next. */
export const listOpenProposals = defineUseCase(
  z.object({
    tableId: field.id,
    columnId: field.index.optional(),
    pattern: z.string().optional(),
    after: z.object(field.cell).optional(),
    limit: limitField,
  }),
  async (context, { tableId, columnId, pattern, after = { columnId: 0, row: -1 }, limit }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const runId = await latestCleanRunId(context, table);
    const columns = await Promise.all(
      (columnId === undefined ? table.columns : [columnOf(table, columnId)])
        .filter(({ id }) => id >= after.columnId)
        .toSorted((a, b) => a.id - b.id)
        .map(async ({ id }) => ({ id, view: await readColumnView(context, table, runId, id) })),
    );
    function* open() {
      for (const { id, view } of columns) {
        const { proposals } = view.summary();
        const last = id === after.columnId ? after.row : -1;
        for (let place = 0; place < proposals.length; place++) {
          if (proposals.rows[place] <= last) continue;
          if (pattern !== undefined && proposals.kindAt(place).pattern !== pattern) continue;
          yield { ...proposals.at(place), columnId: id, before: view.valueAt(proposals.rows[place]) };
        }
      }
    }
    const page = fillPage(open(), limit, ({ factors, groupColumns, twinRow, ...item }) => ({
      item,
      values: [item.before, item.after],
    }));
    return { runId, version: table.version, ...page };
  },
);
