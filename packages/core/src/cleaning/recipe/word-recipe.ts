import { columnsAfter, mapColumns, type Step, StepError, titlesOf } from '@emend/recipe';
import { quote } from '@emend/text';
import { allColumns, asFiled, type TableHead } from '../../platform/table/head';
import type { StoredStep } from '../../tables/steps/recipe-steps';

export interface WordedStep extends StoredStep {
  /** With the titles that its columns have at that point of the recipe. */
  readonly worded: Step;
  /** Why it cannot run there. */
  readonly problem?: string;
}

/** Follows the file's columns through the steps that `run`. */
export function wordRecipe(
  table: TableHead,
  steps: readonly StoredStep[],
  runs = (step: StoredStep) => !step.isOff,
): WordedStep[] {
  let columns = allColumns(asFiled(table)).map(({ id, header }) => ({ id, name: header }));
  return steps.map((stored) => {
    const titles = titlesOf(columns);
    const titleNow = new Map(
      stored.columns.map(({ id, title }) => [title, titles[columns.findIndex((column) => column.id === id)]]),
    );
    const worded = mapColumns(stored.step, (title) => titleNow.get(title) ?? title);
    const lacking = stored.columns.find(({ title }) => titleNow.get(title) === undefined);
    if (lacking) return { ...stored, worded, problem: `There is no column ${quote(lacking.title)}.` };
    try {
      const madeIds = [...stored.madeIds];
      const after = columnsAfter(worded, columns, (name) => ({ id: madeIds.shift() as number, name }));
      if (runs(stored)) columns = after;
      return { ...stored, worded };
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      return { ...stored, worded, problem: error.message };
    }
  });
}
