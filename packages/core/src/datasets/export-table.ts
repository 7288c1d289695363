import type { Table } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readLinks } from '../duplicates/links';
import { mergeRows } from '../duplicates/merge-rows';
import { readColumns } from '../snapshot/column-snapshot';
import { setAsideSchema } from '../uploads/publish-import';
import { defineUseCase, field } from '../use-case';

/** The table with every applied repair, and no proposal. Merged, each group of linked rows is one row. */
export const exportTable = defineUseCase(
  z.object({ tableId: field.id, isMerged: z.boolean().default(false) }),
  async (context, { tableId, isMerged }) => {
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
    const lines = head.hiddenColumns.length > 0 ? [] : setAsideSchema.parse(setAside);
    if (!isMerged) return { name: head.name, table, setAside: lines };
    const groups = (await readLinks(context, head)).groups();
    const dropped = groups.flatMap((rows) => rows.slice(1));
    const moved = lines.map((line) => ({
      ...line,
      beforeRow: line.beforeRow - dropped.filter((row) => row < line.beforeRow).length,
    }));
    return { name: head.name, table: mergeRows(table, snapshots, groups), setAside: moved };
  },
);
