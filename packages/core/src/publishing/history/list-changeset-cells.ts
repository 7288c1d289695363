import { groupBy } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readStates } from '../../ledger/read-states';
import { withRepairs } from '../../ledger/with-repairs';
import { preview, previewChange } from '../../plain-words';
import { cutAt, pagedBy } from '../../platform/requests/page';
import { areLarge, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { comparing } from './compare-versions';
import { describeChangesets } from './describe-changesets';
import { versionField } from './paging';

/** What one changeset decided, by column and row, with each cell's value just before it and just after. For a step, the cells that it changed. */
export const listChangesetCells = defineUseCase(
  z.object({ tableId: field.id, version: versionField, ...pagedBy(field.index, field.index) }),
  async (context, { tableId, version, after: [afterColumnId, afterRow] = [0, -1], limit }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const then = atVersion(table, version);
    const { cellCount: total = 0, isStep } =
      (await describeChangesets(context, table, [version])).get(version) ?? {};
    if (isStep) {
      // A comparison of two versions never changes, so its key is a place.
      const offset = afterRow + 1;
      const page = { table, tableId, from: version - 1, to: version, show: 'cells' as const, offset, limit };
      const { total, cells } = await offload(context, comparing, areLarge([table]), page);
      const next: [number, number] | null = offset + limit < total ? [0, offset + limit - 1] : null;
      return {
        total,
        next,
        cells: cells.map((cell) => ({ ...cell, kind: 'reshaped' as const, twinRow: null })),
      };
    }
    if (total === 0) return { total, next: null, cells: [] };
    const found = await context.db.decision.findMany({
      where: {
        tableId,
        version,
        columnId: { in: then.columns.map(({ id }) => id) },
        OR: [{ columnId: { gt: afterColumnId } }, { columnId: afterColumnId, row: { gt: afterRow } }],
      },
      orderBy: [{ columnId: 'asc' }, { row: 'asc' }],
      take: limit + 1,
    });
    const { items, next } = cutAt(found, limit, ({ columnId, row }): [number, number] => [columnId, row]);
    const decisions = await withRepairs(context.db, items);
    const columns = [...groupBy(decisions, ({ columnId }) => columnId)].map(async ([columnId, inColumn]) => {
      const rows = inColumn.map(({ row }) => row);
      const [was, became] = await Promise.all(
        [atVersion(table, version - 1), then].map((head) => readStates(context, head, columnId, rows)),
      );
      return inColumn.map(({ row, kind, value, repair }) => {
        const before = was(row).value;
        // A proposal changes nothing, so what it would have done is shown.
        const after = kind === 'proposed' || kind === 'rejected' ? value : became(row).value;
        return {
          columnId,
          columnTitle: columnOf(then, columnId).title,
          row,
          kind,
          twinRow: kind === 'applied' ? (repair?.twinRow ?? null) : null,
          ...(after === before ? { before: preview(before), after: null } : previewChange(before, after)),
        };
      });
    });
    return { total, next, cells: (await Promise.all(columns)).flat() };
  },
);
