import { createHash } from 'node:crypto';
import { columnsAfter, columnsRead, type ShapeStep, type Step, shapeStepSchema } from '@emend/recipe';
import { Mask } from '@emend/table/explore';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readLinks } from '../../cleaning/duplicates/links';
import { readViewMask } from '../../cleaning/explore/read-view';
import { checkPresent, readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { atVersion, columnOf, type TableHead } from '../../platform/table/head';
import { MAX_CELLS_AT_ONCE, viewSchema, WHOLE_TABLE } from '../../platform/table/view';
import { field, type SignedInContext } from '../../platform/use-case';
import { copyRows } from '../../tables/steps/look-ups';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { refuseStepError } from '../../tables/steps/run-step';
import { isKind } from '../../tables/steps/sheets';
import { whereOf } from '../../tables/steps/where-of';

const columnIds = z.array(field.index).min(1, 'Choose a column.');

const LOOK_UP = {
  tableId: field.id,
  keyIds: columnIds.describe('The other table’s column for each of `keys`.'),
  valueIds: columnIds.describe('Its column for each of `into`.'),
};

type Asked<Step> = Step extends { kind: 'lookUp' }
  ? Omit<Step, 'where' | 'table' | 'rows'> & z.output<z.ZodObject<typeof LOOK_UP>>
  : Omit<Step, 'where'>;

const [first, ...others] = shapeStepSchema.options.map((option) => {
  const { where: _where, table, rows: _rows, ...fields }: z.ZodRawShape = option.shape;
  return z.strictObject(table ? { ...fields, ...LOOK_UP } : fields);
});

/** As a recipe has it, but its rows are a view's, and a look-up names the table that the server is to copy. */
export const askedStepSchema = z.discriminatedUnion('kind', [first, ...others]) as unknown as z.ZodType<
  Asked<ShapeStep>,
  Asked<z.input<typeof shapeStepSchema>>
>;

export const stepRequestSchema = z.object({
  tableId: field.id,
  basedOn: field.index,
  step: askedStepSchema,
  view: viewSchema.default(WHOLE_TABLE),
  /** Picked by hand, in place of the view. */
  rows: z
    .array(field.index)
    .max(MAX_CELLS_AT_ONCE, `Pick at most ${counted(MAX_CELLS_AT_ONCE, 'row')} by hand.`)
    .optional(),
  /** Merges the rows that are linked as duplicates, whatever their keys. */
  isLinked: z.boolean().optional(),
});

export type StepRequest = z.output<typeof stepRequestSchema>;

export type NewStep = BoundStep<ShapeStep>;

/** Ties a step to the columns that its titles name for this person. */
export function bindStep<Kind extends Step>(table: TableHead, step: Kind): BoundStep<Kind> {
  try {
    columnsAfter(
      step,
      table.columns.map(({ title }) => ({ name: title })),
    );
  } catch (error) {
    refuseStepError(error);
  }
  const named = columnsRead(step);
  return {
    step,
    columns: table.columns.flatMap(({ id, title }) => (named.includes(title) ? { id, title } : [])),
  };
}

async function copyOther(context: SignedInContext, { datasetId }: TableHead, asked: StepRequest['step']) {
  if (asked.kind !== 'lookUp') return { step: asked };
  const { tableId, keyIds, valueIds, ...step } = asked;
  const { table: other } = await authorise(context, tableId, 'browse');
  if (other.datasetId !== datasetId) throw new Refusal('notFound', 'This dataset has no such table.');
  if (keyIds.length !== step.keys.length || valueIds.length !== step.into.length)
    throw new Refusal('invalid', `Choose a column of ${other.name} for each key, and for each new column.`);
  const copiedIds = [...keyIds, ...valueIds].map((id) => columnOf(other, id).id);
  const rows = await copyRows(context, other, copiedIds);
  return { step: { ...step, table: other.name, rows }, copiedIds };
}

async function readLinked(context: SignedInContext, table: TableHead, step: ShapeStep, mask: Mask) {
  if (step.kind !== 'mergeRows')
    throw new Refusal('invalid', 'Only merging rows can go by linked duplicates.');
  const present = (await readPresentRows(context, table)).mask.map((_, row) => Number(mask.has(row)));
  const groups = (await readLinks(context, table)).groups(present);
  if (groups.length === 0) throw new Refusal('invalid', 'No rows of this view are linked as duplicates.');
  // Its keys are columns like any other here.
  const rules = [...step.keys.map((column) => ({ column, keep: step.otherwise })), ...step.rules];
  return {
    step: { ...step, rules },
    rowIds: Uint32Array.from(groups.flat()),
    groups: Uint32Array.from(groups.flatMap((rows) => rows.map(() => rows[0]))),
  };
}

async function chooseRows(context: SignedInContext, table: TableHead, step: ShapeStep, request: StepRequest) {
  const isOnRows = !isKind(step, 'rename', 'reorder', 'removeColumns', 'addRow');
  const { view, rows, isLinked } = isOnRows ? request : ({ view: WHOLE_TABLE } as StepRequest);
  for (const row of rows ?? []) await checkPresent(context, table, row);
  const mask = rows ? Mask.of(table.rowIdCount, rows) : await readViewMask(context, table, view);
  if (mask.count() === 0) throw new Refusal('invalid', 'This view has no rows.');
  if (isLinked) {
    const linked = await readLinked(context, table, step, mask);
    return { ...linked, mask: Mask.of(table.rowIdCount, linked.rowIds) };
  }
  const where = rows ? undefined : await whereOf(context, table, view);
  if (!where) return { step, mask, rowIds: mask.rows() };
  return { step: where.length > 0 ? ({ ...step, where } as ShapeStep) : step, mask };
}

/** The table as the person saw it, the step as it will be stored, and the rows that it is for. */
export async function readStepRequest(context: SignedInContext, request: StepRequest) {
  const { table: newest } = await authorise(context, request.tableId, 'reshape');
  const table = atVersion(newest, request.basedOn);
  const { step: whole, copiedIds } = await copyOther(context, table, request.step);
  const { step, mask, ...own } = await chooseRows(context, table, whole, request);
  const bound: NewStep = { ...bindStep(table, step), ...own, copiedIds };
  // A view by state or by rule can change with no new version.
  const digest = createHash('sha256').update(mask.words).digest('hex');
  return { table, bound, mask, digest };
}
