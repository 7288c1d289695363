import { randomUUID } from 'node:crypto';
import { columnsWritten, describeStep, type Step } from '@emend/recipe';
import { valueAt } from '@emend/table';
import { authoriseWholeRecipe } from '../../cleaning/recipe/authorise-recipe';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { previewChange } from '../../plain-words';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { dryRun } from '../../platform/table/dry-run';
import { atVersion, readHead, type TableHead } from '../../platform/table/head';
import { type Actor, defineUseCase } from '../../platform/use-case';
import { type Application, applySteps, readSource, recipeRequestSchema } from './apply-recipe';

/** What the step that made `after` did. A new column's cells count where they are filled. */
async function describeEffect(services: Services, after: TableHead, step: Step) {
  const before = atVersion(after, after.version - 1);
  const { ids } = await readPresentRows(services, after);
  const written = columnsWritten(step);
  let changedCount = 0;
  let example: ReturnType<typeof previewChange> | undefined;
  for (const { id } of after.columns.filter(({ title }) => written.includes(title))) {
    const had = before.columns.some((column) => column.id === id) && (await readColumn(services, before, id));
    const { current } = await readColumn(services, after, id);
    for (const row of ids) {
      const [was, is] = [
        had && row < before.rowIdCount ? valueAt(had.current, row) : '',
        valueAt(current, row),
      ];
      if (was === is) continue;
      changedCount++;
      example ??= previewChange(was, is);
    }
  }
  const where = { tableId: after.id, version: after.version, kind: 'flagged' as const, isAutomatic: true };
  return {
    title: describeStep(step),
    changedCount,
    example,
    failureCount: await services.db.decision.count({ where }),
  };
}

export const tryingRecipe = heavyWork(
  'preview-recipe',
  (services, { actor, ...request }: Omit<Application, 'idempotencyKey'> & { actor: Actor }) =>
    dryRun({ ...services, actor }, request.tableId, async (trial) => {
      const { version } = await applySteps(trial, { ...request, idempotencyKey: randomUUID() });
      const table = (await readHead(trial.db, request.tableId)) as TableHead;
      const steps = [];
      for (const [place, step] of request.steps.entries())
        steps.push(
          await describeEffect(trial, atVersion(table, version - request.steps.length + place + 1), step),
        );
      return { steps, columns: table.columns.map(({ title }) => title), rowCount: table.rowCount };
    }),
);

/** What applying a recipe would do. It is the thing itself, rolled back, so it has the same refusals. */
export const previewRecipe = defineUseCase(recipeRequestSchema, async (context, { source, ...request }) => {
  await authoriseWholeRecipe(context, request.tableId, 'reshape');
  const { steps, leftOut } = await readSource(context, source);
  return {
    ...(await offload(context, tryingRecipe, true, { ...request, steps, actor: context.actor })),
    leftOut,
  };
});
