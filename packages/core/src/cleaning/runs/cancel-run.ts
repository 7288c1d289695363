import { z } from 'zod';
import { ACTIVE } from '../../platform/runs/active';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseRun } from './authorise-run';

/** Takes effect at once: the worker notices at its next heartbeat, and could not publish before then either. */
export const cancelRun = defineUseCase(z.object({ runId: field.id }), async (context, { runId }) => {
  const { tableId, kind } = await authoriseRun(context, runId, 'cancel');
  // Whoever cancels does not want the run behind it to start in its place. Each file is its own request.
  const which =
    kind === 'import' ? { id: runId } : { OR: [{ id: runId }, { tableId, kind, state: 'queued' as const }] };
  await context.db.run.updateMany({
    where: { ...which, state: ACTIVE },
    data: { state: 'cancelled', finishedAt: new Date() },
  });
});
