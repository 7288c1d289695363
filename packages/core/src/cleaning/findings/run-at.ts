import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

/** The newest run that had read this file, and no further than this version, of those that still have their findings. */
export async function runIdAt(
  { db }: Services,
  { id: tableId, loadedAt, version }: TableHead,
): Promise<string | null> {
  const run = await db.run.findFirst({
    where: {
      tableId,
      kind: 'clean',
      state: 'succeeded',
      version: { gte: loadedAt, lte: version },
      findings: { some: {} },
    },
    orderBy: { createdAt: 'desc' },
  });
  return run?.id ?? null;
}
