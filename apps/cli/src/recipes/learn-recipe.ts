import { describeStep, learnSteps, learnType, type Recipe, writeRecipe } from '@emend/recipe';
import { columnTitle, type Table, withWrites } from '@emend/table';
import type { ColumnSettings } from '@emend/values/settings';
import { type Run, repairsIn, suggestionsIn } from '../run';

/** What a run's written repairs say of later files, and the text of that as a recipe's file. */
export async function learnRecipe(table: Table, run: Run, settings: readonly ColumnSettings[]) {
  const steps: Recipe['steps'] = [];
  const types: Recipe['types'] = [];
  for (const [at, { format }] of run.findings.entries()) {
    if (settings[at].mode === 'leave-alone') continue;
    const [title, column] = [columnTitle(table.header, at), table.columns[at]];
    const accepted = [...repairsIn(run, at)];
    // A suggestion that was passed over is no licence, however sure it was.
    const open = Array.from(suggestionsIn(run, at), (each) => ({ ...each, confidence: 0 }));
    for (const step of await learnSteps({ title, column, accepted, open, format }))
      steps.push({ title: describeStep(step), step });

    const isChosen = settings[at].type !== undefined || settings[at].style !== undefined;
    const writes = accepted.map(({ row, after }) => ({ row, value: after }));
    const asked = await learnType(title, withWrites(column, writes), format, isChosen);
    if (asked) types.push(asked);
  }
  return { stepCount: steps.length, text: writeRecipe({ steps, types }) };
}
