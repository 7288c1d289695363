import type { Table } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readColumns } from '../snapshot/column-snapshot';
import { setAsideSchema } from '../uploads/publish-import';
import { defineUseCase, field } from '../use-case';

/** The table with every applied repair, and no proposal. */
export const exportTable = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table: head } = await authorise(context, tableId, 'browse');
  const [snapshots, { setAside }] = await Promise.all([
    readColumns(context, head),
    context.db.import.findFirstOrThrow({ where: { tableId } }),
  ]);
  const table: Table = {
    header: head.columns.map(({ header }) => header),
    columns: snapshots.map(({ current }) => current),
    rowCount: head.rowCount,
  };
  // Rows that did not fit the header have no columns to leave out.
  return {
    name: head.name,
    table,
    setAside: head.hiddenColumns.length > 0 ? [] : setAsideSchema.parse(setAside),
  };
});
