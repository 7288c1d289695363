import { z } from 'zod';
import { canSee } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import { defineUseCase } from '../../platform/use-case';
import { liveLabels } from '../labelling/read-labels';

/** The datasets that the actor can see, newest first, each with its tables in the order they came. */
export const listDatasets = defineUseCase(z.object({}), async ({ db, actor }) => {
  const roles = await rolesByDataset(db, actor);
  const datasets = await db.dataset.findMany({
    where: { id: { in: [...roles.keys()] } },
    orderBy: { createdAt: 'desc' },
    include: {
      tables: {
        orderBy: { id: 'asc' },
        include: {
          columns: { select: { hiddenFrom: true } },
          _count: { select: { changesets: { where: liveLabels() } } },
        },
      },
    },
  });
  const allTables = datasets.flatMap(({ tables }) => tables);
  const loads = await db.import.findMany({
    where: { tableId: { in: allTables.map(({ id }) => id) }, changeset: { undoneBy: null } },
    orderBy: { version: 'asc' },
    select: { tableId: true, rowCount: true },
  });
  const rowCounts = new Map(loads.map(({ tableId, rowCount }) => [tableId, rowCount]));
  // Prisma would answer a nested `take` by loading every changeset.
  const newest = await db.changeset.findMany({
    where: { OR: allTables.map(({ id, version }) => ({ tableId: id, version })) },
  });
  const changedAt = new Map(newest.map(({ tableId, createdAt }) => [tableId, createdAt]));
  return datasets.map((dataset) => ({
    id: dataset.id,
    name: dataset.name,
    tables: dataset.tables.map(({ id, name, isReference, columns, _count }) => ({
      id,
      name,
      isReference,
      rowCount: rowCounts.get(id) ?? 0,
      columnCount: columns.filter((column) => canSee(column, roles.get(dataset.id) ?? [])).length,
      labelCount: _count.changesets,
      changedAt: (changedAt.get(id) ?? new Date()).toISOString(),
    })),
  }));
});
