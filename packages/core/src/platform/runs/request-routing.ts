import type { Prisma } from '../../generated/client';
import type { Transaction } from '../services/database';
import type { QueuedRun } from '../services/queue';
import type { Services } from '../services/services';

export const LIVE = { in: ['running', 'paused'] } satisfies Prisma.EnumJobStateFilter;

/** Asks for a routing pass over each of these datasets that has a job under way. */
export async function requestRouting(
  tx: Transaction,
  dataset: Prisma.DatasetWhereInput,
): Promise<QueuedRun[]> {
  const live = await tx.jobRun.findMany({ where: { state: LIVE, job: { dataset } }, include: { job: true } });
  const starters = new Map(live.map(({ job, starterId }) => [job.datasetId, starterId]));
  const runs: QueuedRun[] = [];
  for (const [datasetId, requesterId] of [...starters].sort()) {
    // A pass that is waiting serves this request too, and its lock keeps it from starting before the commit. Requests
    // that race may each add one. Only the oldest is locked, as locking them all in no set order can deadlock.
    const [queued] = await tx.$queryRaw<QueuedRun[]>`
      SELECT id::text, kind::text, attempt FROM "Run"
      WHERE "datasetId" = ${datasetId}::uuid AND kind = 'route' AND state = 'queued'
      ORDER BY "Run".id LIMIT 1 FOR NO KEY UPDATE`;
    runs.push(queued ?? (await tx.run.create({ data: { datasetId, kind: 'route', requesterId } })));
  }
  return runs;
}

/** For a change outside the ledger that bears on who should do what. `{}` is every dataset. */
export async function changeAndReroute<Result>(
  { db, queue }: Services,
  dataset: Prisma.DatasetWhereInput,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const { result, runs } = await db.$transaction(async (tx) => ({
    result: await change(tx),
    runs: await requestRouting(tx, dataset),
  }));
  for (const run of runs) queue.wake(run);
  return result;
}
