import { isDeepStrictEqual } from 'node:util';
import type { StepOf } from '@emend/recipe';
import { valueAt } from '@emend/table';
import { counted } from '@emend/text/words';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { readHeads, type TableHead } from '../../platform/table/head';
import { type StoredStep, titleOf } from './recipe-steps';

/** The step keeps a copy of them, and so does every export of the recipe. */
const MAX_LOOKED_UP_CELLS = 500_000;

/** The present values of these columns, row by row. */
export async function copyRows(services: Services, other: TableHead, columnIds: readonly number[]) {
  if (other.rowCount * columnIds.length > MAX_LOOKED_UP_CELLS)
    throw new Refusal('tooLarge', `A look-up can draw on at most ${counted(MAX_LOOKED_UP_CELLS, 'cell')}.`);
  const columns = await Promise.all(columnIds.map((id) => readColumn(services, other, id)));
  const { inFileOrder } = await readPresentRows(services, other);
  return Array.from(inFileOrder, (row) => columns.map(({ current }) => valueAt(current, row)));
}

/** The rows that a `StepPlan` holds for a look-up. */
export function rowsLookedUp(
  { keys, into }: Pick<StepOf<'lookUp'>, 'keys' | 'into'>,
  cells: readonly string[],
) {
  const width = keys.length + into.length;
  return Array.from({ length: cells.length / width }, (_, row) =>
    cells.slice(row * width, (row + 1) * width),
  );
}

function withCopy(stored: StoredStep, lookedUp: string[]): StoredStep {
  const { step } = stored;
  if (step.kind !== 'lookUp' || lookedUp.length === 0) return stored;
  return { ...stored, lookedUp, step: { ...step, rows: rowsLookedUp(step, lookedUp) } };
}

/** A look-up on its table as that is now. One that came with a recipe has only its own copy. */
export async function lookUpAfresh(services: Services, { datasetId }: TableHead, stored: StoredStep) {
  const { step, copiedIds = [] } = stored;
  if (step.kind !== 'lookUp' || copiedIds.length === 0) return stored;
  const other = (await readHeads(services, datasetId)).find(
    ({ columns, rowCount }) =>
      rowCount > 0 && copiedIds.every((id) => columns.some((column) => column.id === id)),
  );
  if (!other) {
    throw new Refusal(
      'conflict',
      `${step.table} no longer has what a step of the recipe takes from it: ${titleOf(stored)}. Switch the step off, or undo it.`,
    );
  }
  const rows = await copyRows(services, other, copiedIds);
  return isDeepStrictEqual(rows, step.rows) ? stored : withCopy(stored, rows.flat());
}

/** A look-up on the copy that it had when it last ran. */
export async function lookUpAsLast(db: Transaction, { layouts, version }: TableHead, stored: StoredStep) {
  if (stored.step.kind !== 'lookUp') return stored;
  const entries = layouts.flatMap((layout) => (layout.version <= version ? layout.script : []));
  const last = entries.findLast(({ stepId }) => stepId === stored.id);
  const where = last && { stepId_version: { stepId: stored.id, version: last.ranAt } };
  const plan = where && (await db.stepPlan.findUnique({ where, select: { lookedUp: true } }));
  return withCopy(stored, plan?.lookedUp ?? []);
}
