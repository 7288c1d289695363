import { isShapeStep } from '@emend/recipe';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { readRecipeSteps, showsStep, titleOf } from '../../tables/steps/recipe-steps';
import { wordRecipe } from './word-recipe';

/** A table's recipe in order, less the steps that name or make a column that is hidden from the reader. */
export const getRecipe = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table, can } = await authorise(context, tableId, 'browse');
  const all = wordRecipe(table, await readRecipeSteps(context.db, tableId, table.version));
  const steps = all.filter((step) => showsStep(table, step));
  const changesets = await context.db.changeset.findMany({
    where: { tableId, version: { in: steps.map(({ version }) => version) } },
    include: { author: true },
  });
  const made = new Map(
    changesets.map(({ version, author, createdAt }) => [
      version,
      { authorId: author.id, author: author.name, at: createdAt.toISOString() },
    ]),
  );
  const seesAll = table.hiddenColumns.length === 0;
  return {
    version: table.version,
    canExport: seesAll,
    canChange: seesAll && can.includes('reshape'),
    steps: steps.flatMap((step) => {
      const origin = made.get(step.version);
      if (!origin) return [];
      return {
        ...origin,
        id: step.id,
        version: step.version,
        kind: step.step.kind,
        title: titleOf({ ...step, step: step.worded }),
        reshapes: isShapeStep(step.step),
        isOff: step.isOff,
        isSuspended: step.isSuspended === true,
        /** Its rows were picked by hand, or by their state. */
        fitsOnlyHere: step.rowIds !== undefined,
      };
    }),
  };
});
