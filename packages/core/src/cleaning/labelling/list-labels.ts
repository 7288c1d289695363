import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { fillPage, limitField } from '../../platform/requests/page';
import { defineUseCase, field } from '../../platform/use-case';
import { liveLabels } from './read-labels';

/** By row. A cell has its right value, or null if it is only known to be wrong. An unsure one is left out. */
export const listLabels = defineUseCase(
  z.object({ tableId: field.id, fromRow: field.index.default(0), limit: limitField }),
  async (context, { tableId, fromRow, limit }) => {
    const { table } = await authorise(context, tableId, 'label');
    const [labelled, snapshots] = await Promise.all([
      context.db.changeset.findMany({
        where: { tableId, ...liveLabels(table.version), labelledRow: { gte: fromRow } },
        orderBy: { labelledRow: 'asc' },
        take: limit + 1,
      }),
      readColumns(context, table),
    ]);
    const rows = labelled.map(({ labelledRow }) => labelledRow as number);
    return fillPage(rows, limit, (row) => {
      const cells = table.columns.flatMap(({ id: columnId }, position) => {
        const { verdict, value } = stateAt(snapshots[position], row);
        return verdict ? { columnId, value: verdict === 'wrong' ? null : value } : [];
      });
      return { item: { row, cells }, values: cells.map(({ value }) => value) };
    });
  },
);
