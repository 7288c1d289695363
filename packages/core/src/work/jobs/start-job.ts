import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import type { Job } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute, LIVE } from '../../platform/runs/request-routing';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { readDatasetState } from '../routing/dataset-state';
import { authoriseJob } from './authorise-job';
import { definitionSchema, type JobDefinition } from './definition';
import { draftJob } from './draft-job';
import { packRows } from './job-cells';

/** False if the job has a run under way. */
async function startRun(
  context: SignedInContext,
  job: Pick<Job, 'id' | 'datasetId' | 'name'>,
  definition: JobDefinition,
) {
  const { id: jobId, datasetId, name } = job;
  const dataset = await readDatasetState(context, datasetId);
  const { cells } = await draftJob(context, dataset, definition);
  const packed = dataset.tables.flatMap(({ columns, loadedAt }) =>
    columns.flatMap(({ id: columnId }) => {
      const rows = cells.get(columnId);
      return rows ? { columnId, loadedAt, rows: packRows(rows) } : [];
    }),
  );
  return changeAndReroute(context, { id: datasetId }, async (tx) => {
    await tx.job.createMany({ data: { id: jobId, datasetId, name, definition }, skipDuplicates: true });
    await tx.$executeRaw`SELECT FROM "Job" WHERE id = ${jobId}::uuid FOR NO KEY UPDATE`;
    if ((await tx.jobRun.count({ where: { jobId, state: LIVE } })) > 0) return false;
    const number = (await tx.jobRun.count({ where: { jobId } })) + 1;
    await tx.jobRun.create({
      data: { jobId, number, starterId: context.actor.id, cells: { createMany: { data: packed } } },
    });
    return true;
  });
}

/** The caller chooses the job's id, so that sending the request again starts no second job. */
export const startJob = defineUseCase(
  z.object({ datasetId: field.id, jobId: field.id, name: field.name, definition: definitionSchema }),
  async (context, { datasetId, jobId, name, definition }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const earlier = await context.db.job.findUnique({ where: { id: jobId } });
    // A dataset's own id is kept for its standing job.
    const isTaken = earlier
      ? earlier.datasetId !== datasetId
      : await context.db.dataset.count({ where: { id: jobId } });
    if (isTaken) throw new Refusal('conflict', 'That id is taken.');
    if (!earlier) await startRun(context, { id: jobId, datasetId, name }, definition);
    return { jobId };
  },
);

/** A new run, on the cells that the filters choose now. What has been settled since is not asked for again. */
export const rerunJob = defineUseCase(z.object({ jobId: field.id }), async (context, { jobId }) => {
  const { job } = await authoriseJob(context, jobId, 'manage');
  if (job.isStanding || !(await startRun(context, job, definitionSchema.parse(job.definition)))) {
    throw new Refusal('conflict', 'This job is still under way.');
  }
});
