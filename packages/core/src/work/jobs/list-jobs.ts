import { z } from 'zod';
import { asSeenBy, authoriseDataset } from '../../access/authorise';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { jobDescriber } from './describe-job';

/** Each job with its latest run, newest first. */
export const listJobs = defineUseCase(z.object({ datasetId: field.id }), async (context, { datasetId }) => {
  const { db } = context;
  const { viewer } = await authoriseDataset(context, datasetId, 'oversee');
  const tables = (await readHeads(context, datasetId)).map((table) => asSeenBy(table, viewer));
  const describe = await jobDescriber(db, datasetId, tables);
  const runs = await db.jobRun.findMany({
    where: { job: { datasetId } },
    orderBy: { startedAt: 'desc' },
    distinct: 'jobId',
    include: { job: true },
  });
  const totals = await db.$queryRaw<
    { id: string; doneCount: number; openCount: number; uncoveredCount: number; cost: number }[]
  >`
    SELECT "jobRunId"::text AS id, sum(cost) AS cost,
           count(*) FILTER (WHERE state = 'done')::int AS "doneCount",
           count(*) FILTER (WHERE state <> 'done' AND "assigneeId" IS NOT NULL)::int AS "openCount",
           count(*) FILTER (WHERE "assigneeId" IS NULL)::int AS "uncoveredCount"
    FROM "Task" WHERE "jobRunId" = ANY (${runs.map(({ id }) => id)}::uuid[]) AND state <> 'dropped' GROUP BY "jobRunId"`;
  return runs.map(({ id, job, state, number, startedAt }) => {
    const {
      doneCount = 0,
      openCount = 0,
      uncoveredCount = 0,
      cost = 0,
    } = totals.find((total) => total.id === id) ?? {};
    return {
      ...describe(job),
      state,
      number,
      startedAt: startedAt.toISOString(),
      doneCount,
      openCount,
      uncoveredCount,
      cost,
    };
  });
});
