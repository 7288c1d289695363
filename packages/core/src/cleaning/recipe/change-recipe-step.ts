import { describeStep } from '@emend/recipe';
import { z } from 'zod';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { readHead, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readRecipeSteps, type StoredStep } from '../../tables/steps/recipe-steps';
import { authoriseWholeRecipe } from './authorise-recipe';
import { wordRecipe } from './word-recipe';

const stuck = (table: TableHead, steps: readonly StoredStep[]) =>
  wordRecipe(table, steps).filter(({ isOff, problem }) => problem && !isOff);

function refuseBreaking(table: TableHead, before: readonly StoredStep[], after: readonly StoredStep[]): void {
  const known = stuck(table, before).map(({ id }) => id);
  const broken = stuck(table, after).find(({ id }) => !known.includes(id));
  if (broken)
    throw new Refusal(
      'conflict',
      `Then this step could not run: ${describeStep(broken.worded)}. ${broken.problem}`,
    );
}

/** Moves a step, or switches it on or off, from the next load on. */
export const changeRecipeStep = defineUseCase(
  z
    .object({
      ...field.write,
      stepId: field.index,
      isOff: z.boolean().optional(),
      /** From 0. */
      place: field.index.optional(),
    })
    .refine(({ isOff, place }) => isOff !== undefined || place !== undefined, 'Say what to change.'),
  async (context, input) => {
    const { tableId, stepId } = input;
    const { role } = await authoriseWholeRecipe(context, tableId, 'reshape');
    return writeLedger(context, { ...input, role }, async (writer) => {
      const { tx } = writer;
      const steps = await readRecipeSteps(tx, tableId);
      const from = steps.findIndex(({ id }) => id === stepId);
      if (from < 0) throw new Refusal('notFound', 'This table’s recipe has no such step.');
      const { isOff = steps[from].isOff, place = from } = input;
      if (place >= steps.length) throw new Refusal('invalid', 'The recipe is not that long.');
      const after = steps.toSpliced(from, 1).toSpliced(place, 0, { ...steps[from], isOff });
      refuseBreaking((await readHead(tx, tableId)) as TableHead, steps, after);
      // The same positions are dealt again, so that a step that is redone finds its own.
      for (const [at, step] of after.entries()) {
        const data = { position: steps[at].position, isOff: step.isOff };
        if (step !== steps[at])
          await tx.recipeStep.update({ where: { id: step.id }, data, select: { id: true } });
      }
      const summary =
        place === from
          ? `Switched ${isOff ? 'off' : 'on'} step ${from + 1} of the recipe`
          : `Moved step ${from + 1} of the recipe to place ${place + 1}`;
      await writer.append({ kind: 'settings', summary });
    });
  },
);
