import { authorise } from '../../access/authorise';
import type { Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';

/** An import has no table to hold roles on yet, so it is its requester's alone. */
export async function authoriseRun(
  context: SignedInContext,
  runId: string,
  action: 'browse' | 'run',
): Promise<Run> {
  // A job's runs are followed and stopped with their job.
  const run = await context.db.run.findUnique({
    where: { id: runId, kind: { in: ['import', 'sample', 'clean'] } },
  });
  if (run?.tableId) await authorise(context, run.tableId, action);
  else if (run?.requesterId !== context.actor.id) throw new Refusal('notFound', 'There is no such run.');
  return run;
}
