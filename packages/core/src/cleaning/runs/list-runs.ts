import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';

export const MAX_RUNS = 200;

/** The latest cleaning runs, newest first. */
export const listRuns = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  await authorise(context, tableId, 'browse');
  const runs = await context.db.run.findMany({
    where: { tableId, kind: 'clean' },
    orderBy: { createdAt: 'desc' },
    take: MAX_RUNS,
  });
  return runs.map(summariseRun);
});
