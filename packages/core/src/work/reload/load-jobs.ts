import { LIVE } from '../../platform/runs/request-routing';
import type { Transaction } from '../../platform/services/database';
import { cancelJobRuns } from '../jobs/cancel-runs';
import { definitionSchema } from '../jobs/definition';
import { packRows } from '../jobs/job-cells';
import { isDrawn } from '../picks/sampling';

const onTable = (tableId: string) => ({ cells: { some: { column: { tableId } } } });

/** The jobs on a table that have finished. An audit or an investigation asked its question once. */
export async function readFinishedJobs(db: Transaction, tableId: string) {
  const jobs = await db.job.findMany({
    where: { isStanding: false, runs: { some: onTable(tableId) } },
    orderBy: { id: 'asc' },
    include: {
      runs: { orderBy: { number: 'desc' }, take: 1, include: { cells: { select: { columnId: true } } } },
    },
  });
  return jobs
    .filter(
      ({ runs, definition }) => runs[0].state === 'done' && !definitionSchema.parse(definition).sampling,
    )
    .map(({ id, name, runs: [last] }) => ({ id, name, last }));
}

/** Gives each a new run. It starts with no cells, as of no file, and so takes its cells from the one being loaded. */
export async function repeatJobs(tx: Transaction, tableId: string): Promise<void> {
  const rows = packRows(new Uint8Array());
  for (const { id: jobId, last } of await readFinishedJobs(tx, tableId)) {
    await tx.$executeRaw`SELECT FROM "Job" WHERE id = ${jobId}::uuid FOR NO KEY UPDATE`;
    // Somebody may have run it again this very moment.
    if ((await tx.jobRun.count({ where: { jobId } })) > last.number) continue;
    const data = last.cells.map(({ columnId }) => ({ columnId, rows, loadedAt: 0 }));
    await tx.jobRun.create({
      data: { jobId, number: last.number + 1, starterId: last.starterId, cells: { createMany: { data } } },
    });
  }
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
