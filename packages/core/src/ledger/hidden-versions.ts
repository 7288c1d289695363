import type { Transaction } from '../platform/services/database';
import type { TableHead } from '../platform/table/head';

/** Those of these changesets that touch a column hidden from the person asking. */
export async function readHiddenVersions(
  db: Transaction,
  table: TableHead,
  versions: number[],
): Promise<Set<number>> {
  if (table.hiddenColumns.length === 0) return new Set();
  const touching = await db.decision.groupBy({
    by: ['version'],
    where: {
      tableId: table.id,
      version: { in: versions },
      columnId: { in: table.hiddenColumns.map(({ id }) => id) },
    },
  });
  return new Set([
    ...touching.map(({ version }) => version),
    ...(await readHiddenSteps(db, table, versions)),
  ]);
}

/** Those of them that are steps which name or make such a column. */
export async function readHiddenSteps(
  db: Transaction,
  table: TableHead,
  versions: number[],
): Promise<number[]> {
  if (table.hiddenColumns.length === 0) return [];
  const ids = { hasSome: table.hiddenColumns.map(({ id }) => id) };
  const steps = await db.recipeStep.findMany({
    where: {
      tableId: table.id,
      version: { in: versions },
      changeset: { kind: 'step' },
      OR: [{ columnIds: ids }, { madeIds: ids }],
    },
    select: { version: true },
  });
  return steps.map(({ version }) => version);
}
