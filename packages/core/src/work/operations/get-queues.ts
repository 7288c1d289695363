import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import type { Prisma } from '../../generated/client';
import { summariseRun } from '../../platform/runs/run-summary';
import type { Database } from '../../platform/services/database';
import { checkHealth } from '../../platform/services/health';
import { defineUseCase } from '../../platform/use-case';
import { readLoad, recently } from './read-load';
import { isRetryable } from './retry-run';

const MAX_FAILURES = 20;

async function describeRuns(db: Database, where: Prisma.RunWhereInput, take?: number) {
  const name = { select: { name: true } };
  const runs = await db.run.findMany({
    where,
    include: { table: name, upload: name, dataset: name },
    orderBy: [{ finishedAt: 'desc' }, { id: 'asc' }],
    take,
  });
  return Promise.all(
    runs.map(async (run) => ({
      ...summariseRun(run),
      about: (run.table ?? run.upload ?? run.dataset)?.name ?? null,
      endedAt: run.finishedAt?.toISOString() ?? null,
      isRetryable: await isRetryable(db, run),
    })),
  );
}

/** The whole installation's background work: what waits, who works on what, and what failed of late. */
export const getQueues = defineUseCase(z.object({}), async (context) => {
  authoriseAdmin(context, 'see the queues and workers');
  const { db } = context;
  const [{ queues, workers }, health, failures] = await Promise.all([
    readLoad(context),
    checkHealth(context),
    describeRuns(db, { state: 'failed', finishedAt: recently() }, MAX_FAILURES),
  ]);
  const running = await describeRuns(db, {
    id: { in: workers.flatMap(({ runIds }) => runIds) },
    state: 'running',
  });
  return {
    isQueueUp: health.queue === 'up',
    queues,
    workers: workers.map(({ runIds, ...worker }) => ({
      ...worker,
      runs: running.filter(({ id }) => runIds.includes(id)),
    })),
    failures,
  };
});
