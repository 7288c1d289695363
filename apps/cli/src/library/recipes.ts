import { checkTable, readRecipe, StepError } from '@emend/recipe';
import { rowAt } from '@emend/table';
import { breachesOf } from '../recipes/breaches';
import { runSteps } from '../recipes/run-steps';
import { checkCheckOptions } from './options';
import { isRecord, readRows } from './rows';
import type { ApplyResult, CheckOptions, CheckResult, Recipe, Row } from './types.js';

function recipeOf(recipe: unknown) {
  if (typeof recipe === 'string') return readRecipe(recipe);
  if (isRecord(recipe)) return readRecipe(JSON.stringify(recipe));
  throw new TypeError('recipe must be the text of a recipe’s file, or that text parsed.');
}

export function asRangeError(error: unknown): never {
  throw error instanceof StepError ? new RangeError(error.message) : error;
}

export async function applyToRows(given: Recipe, rows: readonly Row[]): Promise<ApplyResult> {
  const [recipe, table] = [recipeOf(given), readRows(rows)];
  // An empty batch has no columns to run on.
  if (table.rowCount === 0) return { rows: [], steps: [], left: [] };
  const run = runSteps(recipe, table.header, [table]);
  const result = await run.whole();
  const valuesAt = (row: number) =>
    Object.fromEntries(rowAt(result, row).map((value, column) => [result.header[column], value]));
  return { rows: Array.from({ length: result.rowCount }, (_, row) => valuesAt(row)), ...run.outcome() };
}

export async function checkAllRows(
  given: Recipe,
  rows: readonly Row[],
  options: CheckOptions,
): Promise<CheckResult> {
  checkCheckOptions(options);
  const [recipe, table] = [recipeOf(given), readRows(rows)];
  if (table.rowCount === 0) return { passes: true, missingColumns: [], breaches: [] };
  const result = options.afterSteps ? await runSteps(recipe, table.header, [table]).whole() : undefined;
  const breaches = await checkTable(recipe, result ?? table);
  return { passes: breaches.length === 0, ...breachesOf(breaches, result?.inputRows) };
}
