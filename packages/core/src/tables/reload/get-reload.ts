import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { showComparison } from './list-loads';
import { authoriseReload } from './reload-request';

/** How far a reload or its trial has got, and in the end how the file compares. */
export const getReload = defineUseCase(
  z.object({ tableId: field.id, runId: field.id }),
  async (context, { tableId, runId }) => {
    const { table } = await authoriseReload(context, tableId);
    const run = await context.db.run.findUnique({ where: { id: runId, tableId, kind: 'import' } });
    if (!run) throw new Refusal('notFound', 'There is no such run.');
    return { ...summariseRun(run), comparison: showComparison(run.comparison, table) };
  },
);
