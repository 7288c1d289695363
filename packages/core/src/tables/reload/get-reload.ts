import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { authoriseReload } from './reload-request';
import { showComparison } from './show-comparison';

export async function findReload(context: SignedInContext, tableId: string, runId: string) {
  const { table } = await authoriseReload(context, tableId);
  const run = await context.db.run.findUnique({ where: { id: runId, tableId, kind: 'import' } });
  if (!run) throw new Refusal('notFound', 'There is no such run.');
  return { table, run };
}

/** How far a reload or its trial has got, and in the end how the file compares. */
export const getReload = defineUseCase(
  z.object({ tableId: field.id, runId: field.id }),
  async (context, { tableId, runId }) => {
    const { table, run } = await findReload(context, tableId, runId);
    return { ...summariseRun(run), comparison: await showComparison(context.db, run.comparison, table) };
  },
);
