import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { rolesByDataset } from '../../access/roles';
import type { Prisma } from '../../generated/client';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { preview } from '../../plain-words';
import { readHead } from '../../platform/table/head';
import { whereInForce } from '../../platform/table/in-force';
import { defineUseCase, type SignedInContext } from '../../platform/use-case';
import { OPEN } from '../tasks/finish-tasks';
import { outcomeOf } from './report-outcome';

const MAX_REPORTS = 50;

/** The actor's latest reports, and what came of each. One of many cells is told by its first. */
export async function readReports(context: SignedInContext, which: Prisma.ChangesetWhereInput = {}) {
  const { db, actor } = context;
  const roles = await rolesByDataset(db, actor);
  const reports = await db.changeset.findMany({
    where: {
      AND: which,
      authorId: actor.id,
      kind: 'report',
      ...whereInForce(),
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
      OR: reports.flatMap(({ decisions }) =>
        decisions.map(({ columnId, row }) => ({ columnId, rows: { has: row } })),
      ),
    },
    include: { assignee: true },
  });
  const listed = reports.map(
    async ({ tableId, version, createdAt, _count, decisions: [{ columnId, row, value }] }) => {
      const head = heads.find((table) => table?.id === tableId);
      const column =
        head &&
        asSeenBy(head, { id: actor.id, roles: roles.get(head.datasetId) ?? [] }).columns.find(
          ({ id }) => id === columnId,
        );
      if (!head || !column) return [];
      const snapshot = await readColumn(context, head, columnId);
      return {
        tableId,
        version,
        columnId,
        row,
        tableName: head.name,
        columnTitle: column.title,
        ...(await outcomeOf(context, head, snapshot, { version, columnId, row, value })),
        cellCount: _count.decisions,
        at: createdAt.toISOString(),
        reported: preview(value),
        value: preview(stateAt(snapshot, row).value),
        /** Who has it now. */
        holder:
          tasks.find((task) => task.columnId === columnId && task.rows.includes(row))?.assignee?.name ?? null,
      };
    },
  );
  return (await Promise.all(listed)).flat();
}

export const listReports = defineUseCase(z.object({}), (context) => readReports(context));
