import { columnsRead } from '@emend/recipe';
import { quote } from '@emend/text';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { asFiled, type TableHead } from '../../platform/table/head';
import { lookUpAfresh } from '../steps/look-ups';
import { isRunning, readRecipeSteps, type StoredStep, titleOf } from '../steps/recipe-steps';
import { isKind } from '../steps/sheets';
import type { ReloadRequest } from './reload-request';

/** The ids of the columns that a step can do nothing without. A fix of several columns goes on in the others. */
function neededIds({ step, columns }: StoredStep): number[] {
  if (isKind(step, 'removeColumns', 'reorder', 'addRow')) return [];
  const isWide = step.kind === 'fix' && step.columns.length > 1;
  const needed = columnsRead(isWide ? { ...step, columns: [], except: [] } : step);
  return columns.flatMap(({ id, title }) => (needed.includes(title) ? id : []));
}

/** The steps that are to run on a file, which must have their columns. In an update, the table supplies the rest. */
export async function readStepsToLoad(
  services: Services,
  table: TableHead,
  { mode, mapping }: ReloadRequest,
) {
  const steps = (await readRecipeSteps(services.db, table.id, table.version)).filter(isRunning);
  const lacking = asFiled(table).columns.filter(
    ({ id }) => mode !== 'update' && table.load.columnIds.includes(id) && !mapping.includes(id),
  );
  for (const step of steps) {
    const column = lacking.find(({ id }) => neededIds(step).includes(id));
    if (!column) continue;
    throw new Refusal(
      'invalid',
      `The file has no column for ${quote(column.title)}, which a step of the recipe needs: ${titleOf(step)}. Send the column, switch the step off, or update by key.`,
    );
  }
  return Promise.all(steps.map((step) => lookUpAfresh(services, table, step)));
}
