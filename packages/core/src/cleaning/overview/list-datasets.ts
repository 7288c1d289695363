import { z } from 'zod';
import { rolesByDataset } from '../../access/roles';
import { headOf, type TableHead } from '../../platform/table/head';
import { canSee } from '../../platform/table/visibility';
import { defineUseCase } from '../../platform/use-case';
import { liveLabels } from '../labelling/read-labels';

/** The datasets that the actor can see, newest first, each with its tables in the order they came. */
export const listDatasets = defineUseCase(z.object({}), async (context) => {
  const { db, actor } = context;
  const roles = await rolesByDataset(db, actor);
  const datasets = await db.dataset.findMany({
    where: { id: { in: [...roles.keys()] } },
    orderBy: { createdAt: 'desc' },
    include: {
      tables: {
        orderBy: { id: 'asc' },
        include: {
          _count: { select: { changesets: { where: liveLabels() } } },
        },
      },
    },
  });
  const allTables = datasets.flatMap(({ tables }) => tables);
  const heads = new Map<string, TableHead | null>();
  for (const table of allTables) heads.set(table.id, await headOf(context, table));
  // Prisma would answer a nested `take` by loading every changeset.
  const newest = await db.changeset.findMany({
    where: { OR: allTables.map(({ id, version }) => ({ tableId: id, version })) },
  });
  const changedAt = new Map(newest.map(({ tableId, createdAt }) => [tableId, createdAt]));
  return datasets.map((dataset) => ({
    id: dataset.id,
    name: dataset.name,
    tables: dataset.tables.map(({ id, name, isReference, _count }) => ({
      id,
      name,
      isReference,
      rowCount: heads.get(id)?.rowCount ?? 0,
      columnCount: (heads.get(id)?.columns ?? []).filter((column) =>
        canSee(column, { id: actor.id, roles: roles.get(dataset.id) ?? [] }),
      ).length,
      labelCount: _count.changesets,
      changedAt: (changedAt.get(id) ?? new Date()).toISOString(),
    })),
  }));
});
