import type { Transaction } from '../../platform/services/database';
import { asFiled, type TableHead } from '../../platform/table/head';
import { openRecipeStep, showsStep, titleOf } from '../steps/recipe-steps';
import { type Comparison, comparisonSchema } from './comparison';

/** The way of loading that fits the file better, if one plainly does. */
function betterMode({ mode, rows: { same, changed, removed }, knownRows }: Comparison) {
  if (mode === 'append') return knownRows.count > 0 ? ('update' as const) : null;
  if (removed <= same + changed) return null;
  return same + changed > 0 ? ('update' as const) : ('append' as const);
}

async function showSteps(db: Transaction, table: TableHead, { steps }: Comparison['recipe']) {
  if (steps.length === 0) return [];
  const stored = await db.recipeStep.findMany({ where: { id: { in: steps.map(({ id }) => id) } } });
  const shown = stored.map(openRecipeStep).filter((step) => showsStep(table, step));
  return steps.flatMap((counts) =>
    shown.flatMap((step) => (step.id === counts.id ? { ...counts, title: titleOf(step) } : [])),
  );
}

function showDrift(filed: TableHead, drift: Comparison['drift']) {
  return drift.flatMap((one) => {
    // A new column may have been hidden since.
    if (one.kind === 'newColumn') return filed.hiddenColumns.length > 0 ? [] : [one];
    return filed.columns.flatMap(({ id, title }): (Comparison['drift'][number] & { title: string })[] =>
      id === one.columnId ? [{ ...one, title }] : [],
    );
  });
}

/** With the titles of its columns and steps, less those that are hidden. */
export async function showComparison(db: Transaction, stored: unknown, table: TableHead) {
  if (stored === null) return null;
  const parsed = comparisonSchema.parse(stored);
  const { changedCells, keyColumnIds, recipe, drift, ...comparison } = parsed;
  const filed = asFiled(table);
  return {
    ...comparison,
    columns: table.columns.flatMap(({ id, title }) =>
      changedCells.flatMap(({ columnId, count }) => (columnId === id ? { id, title, count } : [])),
    ),
    key: keyColumnIds?.filter((id) => filed.columns.some((column) => column.id === id)) ?? null,
    suggestedMode: betterMode(parsed),
    recipe: { ...recipe, steps: await showSteps(db, table, recipe) },
    drift: showDrift(filed, drift),
  };
}
