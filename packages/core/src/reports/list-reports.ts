import { z } from 'zod';
import { asSeenBy } from '../access/authorise';
import { rolesByDataset } from '../access/roles';
import { type CellState, saysWrong } from '../ledger/replay';
import { preview } from '../plain-words';
import { readColumn, stateAt } from '../snapshot/column-snapshot';
import { readHead } from '../snapshot/head';
import { OPEN } from '../tasks/finish-tasks';
import { defineUseCase } from '../use-case';

const MAX_REPORTS = 50;

/** `upheld` is known to be wrong but not yet repaired, `kept` was found right as it was, and `replaced` went with its file. */
function outcomeOf(state: CellState, report: { version: number; value: string; isReplaced: boolean }) {
  if (report.isReplaced) return { outcome: 'replaced', isValidated: false } as const;
  const last = state.history.findLast(
    ({ version, kind }) => version > report.version && !['flagged', 'proposed', 'rejected'].includes(kind),
  );
  const isValidated = last?.isVerdict ?? false;
  if (state.value !== report.value) return { outcome: 'repaired', isValidated } as const;
  if (!last) return { outcome: 'open', isValidated } as const;
  return { outcome: saysWrong(last) ? 'upheld' : 'kept', isValidated } as const;
}

/** The actor's latest reports, and what came of each. One of many cells is told by its first. */
export const listReports = defineUseCase(z.object({}), async (context) => {
  const { db, actor } = context;
  const roles = await rolesByDataset(db, actor);
  const reports = await db.changeset.findMany({
    where: {
      authorId: actor.id,
      kind: 'report',
      undoneBy: null,
      table: { datasetId: { in: [...roles.keys()] } },
    },
    orderBy: { createdAt: 'desc' },
    take: MAX_REPORTS,
    include: { decisions: { orderBy: { row: 'asc' }, take: 1 }, _count: { select: { decisions: true } } },
  });
  const heads = await Promise.all(
    [...new Set(reports.map(({ tableId }) => tableId))].map((id) => readHead(db, id)),
  );
  const tasks = await db.task.findMany({
    where: {
      state: OPEN,
      OR: reports.flatMap(({ decisions }) => decisions.map(({ columnId, row }) => ({ columnId, row }))),
    },
    include: { assignee: true },
  });
  const listed = reports.map(
    async ({ tableId, version, createdAt, _count, decisions: [{ columnId, row, value }] }) => {
      const head = heads.find((table) => table?.id === tableId);
      const column =
        head && asSeenBy(head, roles.get(head.datasetId) ?? []).columns.find(({ id }) => id === columnId);
      if (!head || !column) return [];
      const snapshot = await readColumn(context, head, columnId);
      const state = stateAt(snapshot, row);
      const hasLapsed = version < head.loadedAt && !state.history.some((entry) => entry.version === version);
      const isReplaced = hasLapsed || !snapshot.present[row];
      return {
        tableId,
        version,
        columnId,
        row,
        tableName: head.name,
        columnTitle: column.title,
        ...outcomeOf(state, { version, value, isReplaced }),
        cellCount: _count.decisions,
        at: createdAt.toISOString(),
        reported: preview(value),
        value: preview(state.value),
        /** Who has it now. */
        holder: tasks.find((task) => task.columnId === columnId && task.row === row)?.assignee?.name ?? null,
      };
    },
  );
  return (await Promise.all(listed)).flat();
});
