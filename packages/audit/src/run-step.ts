import { applyStep, type Sheet, StepError, shapeStepSchema, unpackPlan } from '@emend/recipe';
import { type Layout, packedStepSchema } from './format';
import { Mismatch } from './mismatch';
import { parseJson, wholeEntry } from './read-pack';
import type { Archive } from './zip';

const schema = packedStepSchema.extend({ step: shapeStepSchema });

/**
 * Runs one step of a layout's script, on a sheet whose ids are the table's column numbers. Meanwhile the columns that it
 * names go by those names, and the others by names that nobody would give.
 */
export async function runStep(archive: Archive, entry: Layout['script'][number], sheet: Sheet) {
  const text = (await wholeEntry(archive, entry.step)).toString();
  const { version, step, columns, makes } = parseJson(schema, text, entry.step);
  const nameOf = (id: number) => columns.find(({ column }) => column === id)?.name ?? `\0${id}`;
  const headers = new Map(sheet.columns.map(({ id, name }) => [id, name]));
  const unused = makes.filter((column) => !headers.has(column));
  const newColumnId = () => {
    const id = unused.shift();
    if (id === undefined) throw new StepError('It has no number for a column that it makes.');
    return id;
  };
  try {
    const plan = unpackPlan(await wholeEntry(archive, entry.plan));
    const named = {
      ...sheet,
      columns: sheet.columns.map((column) => ({ ...column, name: nameOf(column.id) })),
    };
    const after = (await applyStep(step, plan, named, { newColumnId })).sheet;
    const isNamed = (id: number) =>
      !headers.has(id) || (step.kind === 'rename' && nameOf(id) === step.column);
    const headed = after.columns.map((column) =>
      isNamed(column.id) ? column : { ...column, name: headers.get(column.id) as string },
    );
    return { version, sheet: { ...after, columns: headed }, movesRows: plan.from !== undefined };
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    throw new Mismatch(`${entry.step} cannot run with ${entry.plan}. ${error.message}`);
  }
}
