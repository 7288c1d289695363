import { readRecipe } from '@emend/recipe';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authoriseWholeRecipe } from '../../cleaning/recipe/authorise-recipe';
import { readPortableSteps } from '../../cleaning/recipe/export-recipe';
import { Refusal } from '../../platform/refusal';
import type { TableHead } from '../../platform/table/head';
import { readRestricted } from '../../platform/table/visibility';
import { field, type SignedInContext } from '../../platform/use-case';
import { isRunning, readRecipeSteps, titleOf } from '../../tables/steps/recipe-steps';
import { refuseStepError } from '../../tables/steps/run-step';

const MAX_STEPS = 500;

export const recipeRequestSchema = z.object({
  tableId: field.id,
  basedOn: field.index,
  /** A recipe's file, or the table whose recipe it is. */
  source: z.union([z.object({ text: z.string() }), z.object({ tableId: field.id })]),
});

/** A look-up takes its copy along, and in another table nothing would hide that. */
async function refuseHiddenCopies({ db }: SignedInContext, table: TableHead): Promise<void> {
  const hiddenIds = (await readRestricted(db, [table.datasetId])).map(({ id }) => id);
  const step = (await readRecipeSteps(db, table.id)).find(
    (own) => isRunning(own) && own.copiedIds?.some((id) => hiddenIds.includes(id)),
  );
  if (!step) return;
  throw new Refusal(
    'forbidden',
    `A step of that recipe copies a column that is hidden from some people: ${titleOf(step)}. Switch it off there, and make the look-up here.`,
  );
}

async function openSource(context: SignedInContext, source: z.output<typeof recipeRequestSchema>['source']) {
  if ('text' in source) return { ...readRecipe(source.text), leftOut: [] };
  const { table } = await authoriseWholeRecipe(context, source.tableId, 'browse');
  await refuseHiddenCopies(context, table);
  return readPortableSteps(context, table);
}

/** The steps that are on. */
export async function readSource(...request: Parameters<typeof openSource>) {
  const { leftOut, ...recipe } = await openSource(...request).catch(refuseStepError);
  const steps = recipe.steps.flatMap(({ isOff, step }) => (isOff ? [] : step));
  if (steps.length === 0) throw new Refusal('invalid', 'This recipe has no steps to apply.');
  if (steps.length > MAX_STEPS)
    throw new Refusal('tooLarge', `At most ${counted(MAX_STEPS, 'step')} can be applied at once.`);
  return { steps, leftOut };
}

/** Says which step a refusal is about. */
export const refuseAtStep =
  (place: number) =>
  (error: unknown): never => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, `Step ${place + 1} cannot run, so none has. ${error.message}`);
  };
