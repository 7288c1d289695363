import { authorise } from '../../access/authorise';
import type { Action } from '../../access/permissions';
import type { Run, RunKind, Table } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';

/** It takes the same permission to cancel a run as to start it. A job's runs are followed and stopped with their job. */
const TO_CANCEL = {
  import: ({ isReference }) => (isReference ? 'writeRules' : 'manage'),
  sample: () => 'run',
  clean: () => 'run',
} satisfies Partial<Record<RunKind, (table: Table) => Action>>;

type Kind = keyof typeof TO_CANCEL;

/** A first import has no table to hold roles on yet, so it is its requester's alone. */
export async function authoriseRun(
  context: SignedInContext,
  runId: string,
  purpose: 'follow' | 'cancel',
): Promise<Run> {
  const run = await context.db.run.findUnique({
    where: { id: runId, kind: { in: Object.keys(TO_CANCEL) as Kind[] } },
    include: { table: true },
  });
  if (run?.table) {
    const action = purpose === 'cancel' ? TO_CANCEL[run.kind as Kind](run.table) : 'browse';
    await authorise(context, run.table.id, action);
  } else if (run?.requesterId !== context.actor.id) throw new Refusal('notFound', 'There is no such run.');
  return run;
}
