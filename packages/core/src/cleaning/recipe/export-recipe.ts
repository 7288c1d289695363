import { describeStep, learnType, nameRule, writeRecipe } from '@emend/recipe';
import { keepRows } from '@emend/table';
import { z } from 'zod';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readType } from '../../tables/formats/read-format';
import { lookUpAsLast } from '../../tables/steps/look-ups';
import { isRunning, readRecipeSteps, titleOf } from '../../tables/steps/recipe-steps';
import { readHouseFormat } from '../formats/house-format';
import { authoriseRules, showsIn } from '../rules/visible-rules';
import { authoriseWholeRecipe } from './authorise-recipe';
import { wordRecipe } from './word-recipe';

/** The steps that fit any table, and the words of those that do not. One that is suspended is off. */
export async function readPortableSteps({ db }: Services, table: TableHead) {
  const own = await readRecipeSteps(db, table.id, table.version);
  const stored = await Promise.all(own.map((step) => lookUpAsLast(db, table, step)));
  const steps = wordRecipe(table, stored, (step) => isRunning(step) && !step.rowIds);
  const fit = steps.filter(({ rowIds, problem }) => !rowIds && !problem);
  return {
    steps: fit.map((step) => ({
      title: describeStep(step.worded),
      isOff: isRunning(step) ? undefined : (true as const),
      step: step.worded,
    })),
    leftOut: steps
      .filter((step) => !fit.includes(step))
      .map((step) => titleOf({ ...step, step: step.worded })),
  };
}

export const typing = heavyWork('learn-types', async (services, table: TableHead) => {
  const { ids } = await readPresentRows(services, table);
  const types = [];
  for (const column of table.columns) {
    const { type: chosen, style } = column.settings;
    const type = await readType(services, table, column);
    const { format } = await readHouseFormat(services, table, column, type, style);
    const cells = keepRows((await readColumn(services, table, column.id)).current, ids);
    const example = style ?? format?.example;
    types.push(
      await learnType(column.title, cells, example ? { type, example } : undefined, Boolean(chosen && style)),
    );
  }
  return types.filter((type) => type !== undefined);
});

/** The recipe as a file for `emend apply` and `emend check`. */
export const exportRecipe = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  await authoriseWholeRecipe(context, tableId, 'browse');
  const { table, rules } = await authoriseRules(context, tableId, 'browse');
  const { steps, leftOut } = await readPortableSteps(context, table);
  const types = await offload(context, typing, areLarge([table]), table);
  const named = rules
    .filter(({ isRetired, definition }) => !isRetired && showsIn([table], definition))
    .flatMap(({ definition }) => nameRule(definition, (id) => columnOf(table, id).title) ?? []);
  return {
    text: writeRecipe({ steps, types, rules: named }),
    stepCount: steps.length,
    typeCount: types.length,
    ruleCount: named.length,
    leftOut,
  };
});
