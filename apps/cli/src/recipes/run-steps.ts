// One run of a recipe, as the commands and the library make it.

import {
  type Chunk,
  changesRows,
  joinChunks,
  type Recipe,
  type RunFailure,
  runRecipe,
  StepError,
} from '@emend/recipe';
import type { Table } from '@emend/table';

/** Steps are numbered as in the file, from 0, counting those that are off. */
export function runSteps(
  recipe: Recipe,
  header: readonly string[],
  tables: AsyncIterable<Table> | Iterable<Table>,
  mostListed = Infinity,
) {
  const places = [...recipe.steps.keys()].filter((place) => !recipe.steps[place].isOff);
  const left: { step: number; row: number | null; column: string; value: string; reason: string }[] = [];
  function onFailure({ step, inputRow, column, value, reason }: RunFailure) {
    if (left.length >= mostListed) return;
    // A copy, since a cell's text may hold on to the whole piece of the file that it was cut from.
    left.push(
      structuredClone({ step: places[step], row: inputRow < 0 ? null : inputRow, column, value, reason }),
    );
  }
  function worded(error: unknown): unknown {
    if (!(error instanceof StepError) || error.step === undefined) return error;
    const place = places[error.step];
    return new StepError(
      `Step ${place + 1} of the recipe (${recipe.steps[place].title}) cannot run. ${error.message}`,
    );
  }
  function start() {
    try {
      return runRecipe(
        places.map((place) => recipe.steps[place].step),
        header,
        tables,
        onFailure,
      );
    } catch (error) {
      throw worded(error);
    }
  }

  const run = start();
  async function* chunks(): AsyncGenerator<Chunk> {
    try {
      yield* run.chunks;
    } catch (error) {
      throw worded(error);
    }
  }
  return {
    header: run.header,
    columnIds: run.columnIds,
    shapedIds: run.shapedIds,
    movesRows: places.some((place) => changesRows(recipe.steps[place].step)),
    chunks,
    async whole(): Promise<Chunk> {
      const all = [];
      for await (const chunk of chunks()) all.push(chunk);
      return joinChunks(run.header, all);
    },
    /** Once every chunk has been taken. */
    outcome: () => ({
      steps: run.reports.map(({ rowsBefore, rowsAfter, changedCount, failureCount }, at) => ({
        step: places[at],
        title: recipe.steps[places[at]].title,
        rowsBefore,
        rowsAfter,
        changedCount,
        leftCount: failureCount,
      })),
      left: left.toSorted((a, b) => (a.row ?? Infinity) - (b.row ?? Infinity) || a.step - b.step),
    }),
  };
}

export type StepsRun = ReturnType<typeof runSteps>;
