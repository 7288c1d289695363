import type { Prisma } from '../../generated/client';
import type { Transaction } from '../services/database';
import type { QueuedRun } from '../services/queue';
import type { Services } from '../services/services';

export const LIVE = { in: ['running', 'paused'] } satisfies Prisma.EnumJobStateFilter;

/** Asks for a routing pass over a dataset, if it has a job under way. Gives the run, and whether it was waiting already. */
export async function requestPass(
  tx: Transaction,
  datasetId: string,
): Promise<{ run: QueuedRun; isNew: boolean }[]> {
  // A pass that is waiting serves this request too, and its lock keeps it from starting before the commit. Requests
  // that race may each add one. Only the oldest is locked, as locking them all in no set order can deadlock.
  const [live] = await tx.$queryRaw<{ requesterId: string; id: string | null; attempt: number }[]>`
    SELECT "starterId" AS "requesterId", waiting.id::text, attempt FROM (
      SELECT "starterId" FROM "JobRun" r JOIN "Job" j ON j.id = "jobId"
      WHERE "datasetId" = ${datasetId}::uuid AND state IN ('running', 'paused') ORDER BY r.id DESC LIMIT 1) live
    LEFT JOIN (
      SELECT id, attempt FROM "Run" WHERE "datasetId" = ${datasetId}::uuid AND kind = 'route' AND state = 'queued'
      ORDER BY id LIMIT 1 FOR NO KEY UPDATE) waiting ON true`;
  if (!live) return [];
  const { requesterId, id, attempt } = live;
  if (id) return [{ run: { id, kind: 'route', attempt }, isNew: false }];
  const select = { id: true, kind: true, attempt: true };
  return [
    { run: await tx.run.create({ data: { datasetId, kind: 'route', requesterId }, select }), isNew: true },
  ];
}

/** The same for each of these datasets. */
export async function requestRouting(
  tx: Transaction,
  dataset: Prisma.DatasetWhereInput,
): Promise<QueuedRun[]> {
  const live = await tx.dataset.findMany({
    where: { AND: dataset, jobs: { some: { runs: { some: { state: LIVE } } } } },
    orderBy: { id: 'asc' },
  });
  const runs: QueuedRun[] = [];
  for (const { id } of live) runs.push(...(await requestPass(tx, id)).map(({ run }) => run));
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
