import type { CellAddress } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import type { Actor } from '../../platform/use-case';
import { startStandingJob } from '../jobs/standing-job';

/** Has the standing job validate these repairs again, because of what the writer has just appended. */
export async function reopenCells(
  { tx, datasetId, version }: LedgerWriter,
  actor: Actor,
  cells: readonly CellAddress[],
): Promise<void> {
  if (cells.length === 0) return;
  const jobRunId = await startStandingJob(tx, datasetId, actor);
  await tx.$executeRaw`
    INSERT INTO "Pick" ("jobRunId", version, rank, "columnId", row)
    SELECT ${jobRunId}::uuid, ${version}::int, 0, *
    FROM unnest(${cells.map(({ columnId }) => columnId)}::int[], ${cells.map(({ row }) => row)}::int[])
    ON CONFLICT ("jobRunId", "columnId", row) DO UPDATE SET version = excluded.version`;
}
