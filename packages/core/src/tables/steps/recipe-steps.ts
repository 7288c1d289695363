import { RECIPE_VERSION, type Step, stepSchema } from '@emend/recipe/schema';
import type { Changeset, RecipeStep } from '../../generated/client';
import { packRowIds, unpackRowIds } from '../../ledger/snapshot/present-rows';
import type { Transaction } from '../../platform/services/database';
import { whereInForce } from '../../platform/table/in-force';

/** A step, tied to one table. */
export interface BoundStep<Kind extends Step = Step> {
  readonly step: Kind;
  /** Each column that it names, by the name that it uses. So it follows a column that is renamed later. */
  readonly columns: readonly { readonly id: number; readonly title: string }[];
  readonly madeIds?: readonly number[];
  /** Its rows, where `where` cannot say them. */
  readonly rowIds?: Uint32Array;
  /** For each of those, the first row of the group that it is merged with. */
  readonly groups?: Uint32Array;
}

export interface StoredStep extends BoundStep, Pick<RecipeStep, 'id' | 'version' | 'position' | 'isOff'> {
  readonly madeIds: readonly number[];
}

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
  return stored.map(openRecipeStep);
}

/** Puts it at the end of the recipe, and gives its id. The table must be locked. */
export async function addRecipeStep(
  tx: Transaction,
  { tableId, version }: Changeset,
  { step, columns, madeIds = [], rowIds, groups }: BoundStep,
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
      rowIds: rowIds && packRowIds(rowIds),
      groups: groups && packRowIds(groups),
    },
    select: { id: true },
  });
  return id;
}
