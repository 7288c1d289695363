import { groupBy } from '@emend/table';
import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { rolesByDataset } from '../../access/roles';
import type { Prisma } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { preview } from '../../plain-words';
import { given } from '../../platform/services/given';
import { readHead } from '../../platform/table/head';
import { whereInForce } from '../../platform/table/in-force';
import { defineUseCase, type SignedInContext } from '../../platform/use-case';
import { OPEN } from '../tasks/finish-tasks';
import { tasksHolding } from '../tasks/holding';
import { outcomeOf } from './report-outcome';

const MAX_REPORTS = 50;

/** The actor's latest reports, and what came of each. One of many cells is told by its first. */
export async function readReports(context: SignedInContext, which: Prisma.ChangesetWhereInput = {}) {
  const { db, actor } = context;
  const roles = await rolesByDataset(db, actor);
  const changesets = await db.changeset.findMany({
    where: {
      AND: which,
      authorId: actor.id,
      kind: 'report',
      ...whereInForce(),
      table: { datasetId: { in: [...roles.keys()] } },
    },
    orderBy: { createdAt: 'desc' },
    take: MAX_REPORTS,
  });
  const made = given(changesets, {
    tableId: ['uuid', ({ tableId }) => tableId],
    version: ['int', ({ version }) => version],
  });
  const firstCells = await db.$queryRaw<
    (CellAddress & { place: number; value: string; cellCount: number })[]
  >`
    SELECT place, first.* FROM ${made} c, LATERAL (
      SELECT "columnId", row, value, count(*) OVER ()::int AS "cellCount" FROM "Decision"
      WHERE ("tableId", version) = (c."tableId", c.version) ORDER BY row LIMIT 1) first
    ORDER BY place`;
  const reports = firstCells.map((cell) => ({ ...changesets[cell.place - 1], ...cell }));
  const heads = await Promise.all(
    [...new Set(reports.map(({ tableId }) => tableId))].map((id) => readHead(db, id)),
  );
  const cells = [...groupBy(reports, ({ columnId }) => columnId)].map(
    ([id, own]) => [id, own.map(({ row }) => row)] as const,
  );
  const tasks = await db.$queryRaw<{ columnId: number; rows: number[]; holder: string | null }[]>`
    SELECT "columnId", ARRAY(SELECT unnest(rows) INTERSECT SELECT unnest(${reports.map(({ row }) => row)}::int[])) AS rows,
      (SELECT name FROM "User" WHERE id = "assigneeId") AS holder
    FROM ${tasksHolding(cells, OPEN.in)} t ORDER BY t.id`;
  const listed = reports.map(async ({ tableId, version, createdAt, cellCount, columnId, row, value }) => {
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
      cellCount,
      at: createdAt.toISOString(),
      reported: preview(value),
      value: preview(stateAt(snapshot, row).value),
      /** Who has it now. */
      holder: tasks.find((task) => task.columnId === columnId && task.rows.includes(row))?.holder ?? null,
    };
  });
  return (await Promise.all(listed)).flat();
}

export const listReports = defineUseCase(z.object({}), (context) => readReports(context));
