import { changesRows, isShapeStep } from '@emend/recipe';
import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { readChangeset } from '../../ledger/retract';
import { Refusal } from '../../platform/refusal';
import { allColumns, type TableHead } from '../../platform/table/head';
import { standingUndos } from '../../platform/table/in-force';
import { layoutAt } from '../../platform/table/layouts';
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

/** The version of a changeset's undo, for one that is about to be redone. */
const undoneAt = async (writer: LedgerWriter, version: number) =>
  (await readChangeset(writer, version))?.undos[0].version as number;

/** A value would come back to a cell that a step has replaced since, and nobody would see it. */
async function refuseLeftBehind(writer: LedgerWriter, table: TableHead, { version }: Changeset) {
  const { script = [] } = layoutAt(table.layouts, await undoneAt(writer, version)) ?? {};
  const since = (await readRecipeSteps(writer.tx, table.id)).filter(
    ({ id }) =>
      table.layout?.script.some(({ stepId }) => stepId === id) && !script.some(({ stepId }) => stepId === id),
  );
  for (const step of since.filter((own) => !isKind(own.step, 'addRow'))) {
    const where = { tableId: table.id, version, kind: 'applied' as const, columnId: { in: spentIds(step) } };
    if (await writer.tx.decision.findFirst({ where }))
      throw new Refusal('conflict', `That change was made before ${nameStep(table, step)}. Undo that first.`);
  }
}

/** What a step has carried comes back with it, so must not have been taken back while it was away. */
async function refuseStale(writer: LedgerWriter, step: StoredStep) {
  const [stale] = await writer.tx.$queryRaw<{ version: number }[]>`
    SELECT undo.undoes AS version FROM ${standingUndos(writer.version)} undo
    JOIN "Changeset" c ON (c."tableId", c.version) = (undo."tableId", undo.undoes) AND c.kind <> 'step'
    WHERE undo."tableId" = ${writer.table.id}::uuid AND undo.version > ${await undoneAt(writer, step.version)}
      AND (SELECT true FROM "Decision" WHERE "tableId" = c."tableId" AND version >= ${step.version}
        AND c.version = ANY ("carriedFrom") AND kind = 'applied'
        AND (version = ${step.version} OR ${step.version} = ANY ("carriedFrom")) LIMIT 1)`;
  if (stale)
    throw new Refusal(
      'conflict',
      `This step was made on the change of version ${stale.version}, which has been undone. Redo that first, or make the step again.`,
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
  if (!table.layout || original.kind === 'import') return;
  if (original.kind !== 'step') {
    if (isRedo) return refuseLeftBehind(writer, table, original);
    return original.kind === 'label' ? undefined : refuseEntangled(writer, table, original);
  }
  if ((await tx.layout.count({ where: { tableId: table.id, version: { gt: table.version } } })) > 0)
    throw new Refusal('conflict', 'The table has been reshaped since you looked. Please look again.');
  const step = await readStepAt(tx, table.id, original.version);
  if (
    changesRows(step.step) &&
    !isKind(step.step, 'addRow') &&
    allColumns(table).length > table.columns.length
  )
    throw new Refusal('forbidden', 'That change touches a column that is hidden from you.');
  if (isRedo) {
    await checkStep(tx, table, step);
    await refuseStale(writer, step);
  }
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
