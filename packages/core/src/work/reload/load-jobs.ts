import { LIVE } from '../../platform/runs/request-routing';
import type { Transaction } from '../../platform/services/database';
import { cancelJobRuns } from '../jobs/cancel-runs';
import { definitionSchema } from '../jobs/definition';
import { packRows } from '../jobs/job-cells';
import { isDrawn } from '../picks/sampling';

const onTable = (tableId: string) => ({ cells: { some: { column: { tableId } } } });

/** The jobs on a table, each with its last run. An audit or an investigation asked its question once. */
export async function readRepeatableJobs(db: Transaction, tableId: string) {
  const jobs = await db.job.findMany({
    where: { isStanding: false, runs: { some: onTable(tableId) } },
    orderBy: { id: 'asc' },
    include: {
      runs: { orderBy: { number: 'desc' }, take: 1, include: { cells: { select: { columnId: true } } } },
    },
  });
  return jobs
    .filter(({ definition }) => !definitionSchema.parse(definition).sampling)
    .map(({ id, name, runs: [last] }) => ({ id, name, last }));
}

export const readFinishedJobs = async (db: Transaction, tableId: string) =>
  (await readRepeatableJobs(db, tableId)).filter(({ last }) => last.state === 'done');

type LastRun = Awaited<ReturnType<typeof readRepeatableJobs>>[number]['last'];

/** Gives it a new run. That starts with no cells, as of no file, and so takes its cells from the newest. */
export async function repeatJob(tx: Transaction, { jobId, number, cells }: LastRun, starterId: string) {
  await tx.$executeRaw`SELECT FROM "Job" WHERE id = ${jobId}::uuid FOR NO KEY UPDATE`;
  // Somebody may have run it again this very moment.
  if ((await tx.jobRun.count({ where: { jobId } })) > number) return;
  const rows = packRows(new Uint8Array());
  const data = cells.map(({ columnId }) => ({ columnId, rows, loadedAt: 0 }));
  await tx.jobRun.create({ data: { jobId, number: number + 1, starterId, cells: { createMany: { data } } } });
}

export async function repeatJobs(tx: Transaction, tableId: string): Promise<void> {
  for (const { last } of await readFinishedJobs(tx, tableId)) await repeatJob(tx, last, last.starterId);
}

/** A random sample speaks only for the file that it was drawn from. */
export async function endSamples(tx: Transaction, tableId: string): Promise<void> {
  const live = await tx.jobRun.findMany({
    where: { state: LIVE, ...onTable(tableId) },
    include: { job: true },
  });
  const drawn = live.filter(({ job }) => {
    const { sampling } = definitionSchema.parse(job.definition);
    return sampling && isDrawn(sampling);
  });
  await cancelJobRuns(
    tx,
    drawn.map(({ id }) => id),
    'Its sample was drawn from a file that has been replaced.',
  );
}
