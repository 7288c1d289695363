import { describeStep, RECIPE_VERSION, type Step, stepSchema } from '@emend/recipe';
import { counted } from '@emend/text/words';
import type { Changeset, Factor, RecipeStep } from '../../generated/client';
import { packRowIds, unpackRowIds } from '../../ledger/snapshot/present-rows';
import type { Transaction } from '../../platform/services/database';
import { allColumns, type TableHead } from '../../platform/table/head';
import { whereInForce } from '../../platform/table/in-force';

/** A step, tied to one table. */
export interface BoundStep<Kind extends Step = Step> {
  readonly step: Kind;
  /** Each column that it names, by the name that it uses. So it follows a column that is renamed later. */
  readonly columns: readonly { readonly id: number; readonly title: string }[];
  readonly madeIds?: readonly number[];
  /** The columns of another table that a look-up copies. */
  readonly copiedIds?: readonly number[];
  /** A later copy than the one that it was made with, as `StepPlan` holds it. `step` has it too. */
  readonly lookedUp?: string[];
  /** Its rows, where `where` cannot say them. */
  readonly rowIds?: Uint32Array;
  /** For each of those, the first row of the group that it is merged with. */
  readonly groups?: Uint32Array;
}

export interface StoredStep extends BoundStep, Pick<RecipeStep, 'id' | 'version' | 'position' | 'isOff'> {
  readonly madeIds: readonly number[];
  /** For blame. */
  readonly isSuspended?: boolean;
}

type Named = Pick<Factor, 'key' | 'name'>;

const STEP_KEY = 'step:';

/** That of its factors. */
export const stepKey = (id: number): string => STEP_KEY + id;

export const isStepFactor = ({ key }: { key: string }): boolean => key.startsWith(STEP_KEY);

export const isRunning = ({ isOff, isSuspended }: StoredStep): boolean => !isOff && !isSuspended;

/** Its words quote the columns that it names, and a look-up's the table that its new columns come from. */
export function showsStep({ hiddenColumns }: TableHead, { columns, madeIds }: StoredStep): boolean {
  const ids = [...columns.map(({ id }) => id), ...madeIds];
  return !hiddenColumns.some(({ id }) => ids.includes(id));
}

/** In the words of the time when it was made. */
export function titleOf({ step, rowIds, groups }: BoundStep): string {
  if (groups)
    return `Merge ${counted(groups.length, 'linked row')} into ${counted(new Set(groups).size, 'record')}`;
  if (!rowIds) return describeStep(step);
  const rows = counted(rowIds.length, 'chosen row');
  return step.kind === 'removeRows' ? `Remove ${rows}` : `${describeStep(step)} in ${rows}`;
}

export const factorNameOf = (step: BoundStep): string => `Recipe step: ${titleOf(step)}`;

/** For words that anybody may come to read: every column that is hidden from someone counts as hidden. */
export const hidingRestricted = (table: TableHead): TableHead => ({
  ...table,
  hiddenColumns: [...allColumns(table), ...table.removedColumns].filter(
    ({ hiddenFrom }) => hiddenFrom.length > 0,
  ),
});

/** For a sentence. Its words are not for someone from whom one of its columns is hidden. */
export const nameStep = (table: TableHead, step: StoredStep): string =>
  showsStep(table, step) ? `the step “${titleOf(step)}”` : `the step of version ${step.version}`;

export function openRecipeStep({
  format,
  step,
  names,
  columnIds,
  rowIds,
  groups,
  ...rest
}: RecipeStep): StoredStep {
  if (format > RECIPE_VERSION)
    throw new Error(`This step was stored in format ${format}, by a newer release of Emend`);
  return {
    ...rest,
    step: stepSchema.parse(step),
    columns: columnIds.map((id, place) => ({ id, title: names[place] })),
    rowIds: rowIds ? unpackRowIds(rowIds) : undefined,
    groups: groups ? unpackRowIds(groups) : undefined,
  };
}

/** Those whose changesets are in force, in order, whether switched on or off. */
export async function readRecipeSteps(
  db: Transaction,
  tableId: string,
  version?: number,
): Promise<StoredStep[]> {
  const stored = await db.recipeStep.findMany({
    where: { tableId, changeset: whereInForce(version) },
    orderBy: [{ position: 'asc' }, { id: 'asc' }],
  });
  const suspended = await db.factor.findMany({ where: { tableId, suspension: { isNot: null } } });
  return stored.map((step) => ({
    ...openRecipeStep(step),
    isSuspended: suspended.some(({ key }) => key === stepKey(step.id)),
  }));
}

/** Gives a factor's name. That of a step says what the step does, to a reader who may know. */
export async function readFactorNamer(
  db: Transaction,
  tables: readonly TableHead[],
  factors: readonly Named[],
) {
  const ids = factors.filter(isStepFactor).map(({ key }) => Number(key.slice(STEP_KEY.length)));
  const stored = ids.length > 0 ? await db.recipeStep.findMany({ where: { id: { in: ids } } }) : [];
  const names = new Map<string, string>();
  for (const own of stored) {
    const [step, table] = [openRecipeStep(own), tables.find(({ id }) => id === own.tableId)];
    if (table && showsStep(table, step)) names.set(stepKey(step.id), factorNameOf(step));
  }
  return ({ key, name }: Named): string => names.get(key) ?? name;
}

/** That of a changeset of the kind `step`, in force or not. */
export const readStepAt = async (db: Transaction, tableId: string, version: number): Promise<StoredStep> =>
  openRecipeStep(await db.recipeStep.findFirstOrThrow({ where: { tableId, version } }));

/** Puts it at the end of the recipe, and gives its id. The table must be locked. */
export async function addRecipeStep(
  tx: Transaction,
  { tableId, version }: Changeset,
  { step, columns, madeIds = [], copiedIds = [], rowIds, groups }: BoundStep,
): Promise<number> {
  const { _max } = await tx.recipeStep.aggregate({ where: { tableId }, _max: { position: true } });
  const { id } = await tx.recipeStep.create({
    data: {
      tableId,
      version,
      position: (_max.position ?? 0) + 1,
      format: RECIPE_VERSION,
      step,
      names: columns.map(({ title }) => title),
      columnIds: columns.map(({ id }) => id),
      madeIds: [...madeIds],
      copiedIds: [...copiedIds],
      rowIds: rowIds && packRowIds(rowIds),
      groups: groups && packRowIds(groups),
    },
    select: { id: true },
  });
  return id;
}
