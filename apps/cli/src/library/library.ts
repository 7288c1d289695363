// What `import ... from 'emend'` gives. The declarations keep the ".js", without which Node's resolution fails.

import { lackOfMemoryToClean } from '@emend/formats/lean';
import { valueAt } from '@emend/table';
import { learnRecipe } from '../recipes/learn-recipe';
import {
  type Ask,
  DEFAULTS,
  doubtsOf,
  flagsOf,
  repairsOf,
  runMethod,
  suggestionsOf,
  typeAndStyle,
} from '../run';
import { readColumns } from './columns';
import { fromLabelled, readLabels, toLabelled } from './labels';
import { checkOptions, checkReply } from './options';
import { applyToRows, asRangeError, checkAllRows } from './recipes';
import { readRows } from './rows';
import type {
  ApplyResult,
  CheckOptions,
  CheckResult,
  CleanOptions,
  CleanResult,
  Recipe,
  Row,
} from './types.js';

export type * from './types.js';

/**
 * Finds and repairs the wrong cells of a table, as `emend clean` does. Every row has the same columns, and a string
 * in each. Bad input rejects with a `TypeError` or a `RangeError` that names its place.
 */
export function cleanRows(
  rows: readonly Row[],
  options: CleanOptions & { withRecipe: true },
): Promise<CleanResult & { recipe: string }>;
export function cleanRows(rows: readonly Row[], options?: CleanOptions): Promise<CleanResult>;
export async function cleanRows(rows: readonly Row[], options: CleanOptions = {}): Promise<CleanResult> {
  checkOptions(options);
  const { ask, signal, threads, maxLabels = DEFAULTS.labels, seed = DEFAULTS.seed } = options;
  const { minConfidence = DEFAULTS.minConfidence } = options;
  signal?.throwIfAborted();
  const table = readRows(rows);
  const lack = lackOfMemoryToClean(table);
  if (lack) throw new RangeError(lack);
  const { header } = table;
  // A copy of this has every column as its own key, even `__proto__`, and all rows have one shape.
  const blank = Object.fromEntries(header.map((name) => [name, '']));
  function valuesAt(row: number) {
    const values = { ...blank };
    for (let column = 0; column < header.length; column++)
      values[header[column]] = valueAt(table.columns[column], row);
    return values;
  }

  const askCaller: Ask = async (row) => {
    const place = `ask(rows[${row}])`;
    const reply = checkReply(await ask?.(valuesAt(row), row), place);
    return typeof reply === 'string' ? reply : toLabelled(table, { ...reply, row }, place);
  };
  const given = readLabels(table, options.labels ?? []);
  const columns = await readColumns(table, options.columns);
  const budget = ask ? maxLabels : given.length;
  const settings = {
    method: DEFAULTS.method,
    seed,
    threads,
    minConfidence,
    columns,
    budget,
    given,
    asker: ask && (() => askCaller),
  };
  const run = await runMethod(table, settings, { signal });

  const named = <Found extends { column: number }>(found: Found) => ({
    ...found,
    column: header[found.column],
  });
  const repairs = Array.from(repairsOf(table, run), named);
  const cleaned = Array.from({ length: table.rowCount }, (_, row) => valuesAt(row));
  for (const { row, column, after } of repairs) cleaned[row][column] = after;
  return {
    rows: cleaned,
    repairs,
    suggestions: Array.from(suggestionsOf(table, run), named),
    flags: Array.from(flagsOf(run), named),
    labels: run.labels.map((labelled) => fromLabelled(header, labelled)),
    doubts: doubtsOf(run).map(named),
    columns: Object.fromEntries(
      run.findings.map((found, column) => [header[column], typeAndStyle(found)]),
    ) as CleanResult['columns'],
    unjudged: run.findings.flatMap(({ note }, column) =>
      note ? { column: header[column], reason: note } : [],
    ),
    ...(options.withRecipe && { recipe: (await learnRecipe(table, run, columns)).text }),
  };
}

/** Runs a recipe, as `emend apply` does. One that cannot run, as for a missing column, rejects with a `RangeError`. */
export function applyRecipe(recipe: Recipe, rows: readonly Row[]): Promise<ApplyResult> {
  return applyToRows(recipe, rows).catch(asRangeError);
}

/** Checks rows against a recipe's types and rules, as `emend check` does. */
export function checkRows(
  recipe: Recipe,
  rows: readonly Row[],
  options: CheckOptions = {},
): Promise<CheckResult> {
  return checkAllRows(recipe, rows, options).catch(asRangeError);
}
