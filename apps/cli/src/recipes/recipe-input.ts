import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import type { SetAsideRow } from '@emend/formats/lean';
import { isShapeStep, type Recipe, readRecipe, StepError } from '@emend/recipe';
import { Failure } from '../failure';
import { inputAt } from '../input-bytes';
import { reporting } from '../inputs';

export async function readRecipeFile(path: string): Promise<Recipe> {
  const bytes = await reporting(path, undefined, async () => buffer((await inputAt(path)).open()));
  // In another encoding, its values would silently match nothing, or be written garbled.
  if (!isUtf8(bytes))
    throw new Failure('file', `${path} is not UTF-8 text. If it is the recipe, save it as UTF-8.`);
  try {
    return readRecipe(bytes.toString());
  } catch (error) {
    failOnStep(path, error);
  }
}

export function failOnStep(path: string, error: unknown): never {
  throw error instanceof StepError ? new Failure('file', `${path}: ${error.message}`) : error;
}

/** A row with too many fields has no columns to reshape, and as it is, it could hold what a step removes. */
export function refuseUnshaped(recipe: Recipe, path: string, setAside: readonly SetAsideRow[]): void {
  if (setAside.length === 0) return;
  if (recipe.steps.every(({ step, isOff }) => isOff || !isShapeStep(step))) return;
  throw new Failure(
    'file',
    `${path}: Line ${setAside[0].line} has more fields than the header, so the recipe cannot reshape it. Mend or remove that line.`,
  );
}
