import { changesRows, isShapeStep } from '@emend/recipe';
import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { allColumns, type TableHead } from '../../platform/table/head';
import { nameStep, readRecipeSteps, readStepAt, type StoredStep } from '../../tables/steps/recipe-steps';
import { idsRead, isCosmetic, isKind, movesCells, sourceIdsOf } from '../../tables/steps/sheets';
import { checkStep } from './check-step';
import { refuseNeeded } from './needs';
import { readCarried } from './withdraw-carried';

/** The columns that a step leaves with other values, or not at all. */
function spentIds(step: StoredStep): number[] {
  const own = step.step;
  const dropsSources = own.kind === 'removeColumns' || ('keepsSource' in own && !own.keepsSource);
  const sources = sourceIdsOf(step);
  const dropped =
    own.kind === 'removeColumns' ? step.columns.map(({ id }) => id) : [...sources.values()].flat();
  return [
    ...(dropsSources ? dropped : []),
    ...[...sources.keys()].filter((id) => !step.madeIds.includes(id)),
  ];
}

/** Whether `later` names a column that `step` made, or worked on values that it changed or took away. */
function isBuiltOn(later: StoredStep, step: StoredStep): boolean {
  const spent = step.step.kind === 'addRow' ? [] : spentIds(step);
  if (later.columns.some(({ id }) => step.madeIds.includes(id))) return true;
  return movesCells(later.step) ? spent.length > 0 : idsRead(later, []).some((id) => spent.includes(id));
}

/** Where a step has made one value of several changes, taking back one of them would leave that value as it is. */
async function refuseEntangled(writer: LedgerWriter, table: TableHead, { version }: Changeset) {
  const entangled = (await readCarried(writer, version)).find(
    ({ isAlone, isByStep }) => isByStep && !isAlone,
  );
  if (!entangled) return;
  const step = nameStep(table, await readStepAt(writer.tx, table.id, entangled.version));
  throw new Refusal(
    'conflict',
    `This change and another to row ${entangled.row + 1} have gone into ${step}. Undo that first, or edit the cell.`,
  );
}

/** Refuses to undo what steps, rules or jobs need, and to redo a step that could not be made now. */
export async function checkRetraction(
  writer: LedgerWriter,
  table: TableHead,
  original: Changeset,
  isRedo: boolean,
): Promise<void> {
  const { tx } = writer;
  if (!table.layout || original.kind === 'import' || original.kind === 'label') return;
  if (original.kind !== 'step') return isRedo ? undefined : refuseEntangled(writer, table, original);
  if ((await tx.layout.count({ where: { tableId: table.id, version: { gt: table.version } } })) > 0)
    throw new Refusal('conflict', 'The table has been reshaped since you looked. Please look again.');
  const step = await readStepAt(tx, table.id, original.version);
  if (
    changesRows(step.step) &&
    !isKind(step.step, 'addRow') &&
    allColumns(table).length > table.columns.length
  )
    throw new Refusal('forbidden', 'That change touches a column that is hidden from you.');
  if (isRedo) await checkStep(tx, table, step);
  const later = (await readRecipeSteps(tx, table.id)).filter(
    (other) => other.version > step.version && isShapeStep(other.step) && isBuiltOn(other, step),
  );
  const names = later.map((other) => nameStep(table, other));
  if (isRedo && names.length > 0)
    throw new Refusal('conflict', `This would change what ${names[0]} was made on. Undo that first.`);
  if (isRedo || isCosmetic(step.step)) return;
  const upheaval = {
    removedIds: step.madeIds,
    rewrittenIds: spentIds(step),
    changesRows: changesRows(step.step),
  };
  await refuseNeeded(tx, table, { ...upheaval, isUndo: true }, names);
}
