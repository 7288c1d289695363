import { z } from 'zod';
import { liveLabels } from '../labelling/read-labels';
import { defineUseCase } from '../use-case';

/** The tables that the actor can see, newest first. */
export const listDatasets = defineUseCase(z.object({}), async ({ db, actor }) => {
  const tables = await db.table.findMany({
    where: actor.isAdmin ? {} : { dataset: { memberships: { some: { userId: actor.id } } } },
    orderBy: { dataset: { createdAt: 'desc' } },
    include: {
      _count: { select: { columns: true, changesets: { where: liveLabels() } } },
    },
  });
  const rows = await db.rowEvent.groupBy({
    by: ['tableId'],
    where: { tableId: { in: tables.map(({ id }) => id) }, kind: 'added' },
    _sum: { rowCount: true },
  });
  const rowCounts = new Map(rows.map(({ tableId, _sum }) => [tableId, _sum.rowCount]));
  // Prisma would answer a nested `take` by loading every changeset.
  const newest = await db.changeset.findMany({
    where: { OR: tables.map(({ id, version }) => ({ tableId: id, version })) },
  });
  const changedAt = new Map(newest.map(({ tableId, createdAt }) => [tableId, createdAt]));
  return tables.map(({ id, name, _count }) => ({
    tableId: id,
    name,
    rowCount: rowCounts.get(id) ?? 0,
    columnCount: _count.columns,
    labelCount: _count.changesets,
    changedAt: (changedAt.get(id) ?? new Date()).toISOString(),
  }));
});
