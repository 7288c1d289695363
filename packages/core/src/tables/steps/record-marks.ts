import { type Column, type Factor, groupBy, sameCells, valueAt } from '@emend/table';
import { memoWeakly } from '@emend/values';
import type { Changeset } from '../../generated/client';
import { addressOf } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import { readIsDecided } from '../../ledger/decided-rows';
import { inheritFactors } from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { type NewDecision, recordDecisions, recordFlags, recordRepairs } from '../../ledger/record';
import { baseKey, readImportedColumn } from '../../ledger/snapshot/imported-column';
import type { Transaction } from '../../platform/services/database';
import { given } from '../../platform/services/given';
import { readHead, type TableHead } from '../../platform/table/head';
import type { DueMark } from './due-marks';
import { distinct, type Mark } from './marks';
import { factorNameOf, hidingRestricted, openRecipeStep, showsStep, stepKey } from './recipe-steps';

/**
 * A factor's stored name says nothing of its step, as any of the step's columns may come to be hidden. A pattern is withheld
 * once that happens, so it has the step's words unless one is hidden already.
 */
async function readStepNames(tx: Transaction, { tableId }: Changeset, due: readonly DueMark[]) {
  const ids = distinct(due.flatMap(({ mark }) => mark.stepIds));
  const steps = (await tx.recipeStep.findMany({ where: { id: { in: ids } } })).map(openRecipeStep);
  const table = hidingRestricted((await readHead(tx, tableId)) as TableHead);
  const names = new Map(
    steps.map((step) => {
      const name = `Recipe step of version ${step.version}`;
      return [step.id, { name, pattern: showsStep(table, step) ? factorNameOf(step) : name }];
    }),
  );
  return (id: number) => names.get(id) as { name: string; pattern: string };
}

type Origin = NonNullable<DueMark['mark']['origin']>;

/** The reasons of the flags, or repairs, that these marks repeat. */
async function readReasons(tx: Transaction, kind: 'Flag' | 'Repair', due: readonly DueMark[]) {
  const origins = due.flatMap(({ mark }) => mark.origin ?? []);
  if (origins.length === 0) return ({ mark }: DueMark) => mark.reason;
  const repeated = given(origins, {
    columnId: ['int', ({ columnId }) => columnId],
    row: ['int', ({ row }) => row],
    version: ['int', ({ version }) => version],
  });
  const found = await tx.$queryRaw<(Origin & { reason: string })[]>`
    SELECT given."columnId", given.row, given.version, reason FROM ${repeated} given
    JOIN ${lookUp(kind, 'given', 'given.version')} own ON reason IS NOT NULL`;
  const keyOf = (origin: Origin) => `${addressOf(origin)}/${origin.version}`;
  const reasons = new Map(found.map((own) => [keyOf(own), own.reason]));
  return ({ mark }: DueMark) => mark.reason ?? (mark.origin && reasons.get(keyOf(mark.origin)));
}

type Rebased = ReadonlyMap<number, ReadonlyMap<number, string>>;

export const recordDue = (
  writer: LedgerWriter,
  changeset: Changeset,
  due: readonly DueMark[],
  rebased: Rebased = new Map(),
) => writer.inParts(due, (part) => recordBatch(writer.tx, changeset, part, rebased));

async function recordBatch(tx: Transaction, changeset: Changeset, due: readonly DueMark[], rebased: Rebased) {
  const owners = (ids: readonly number[]) => ids.map((factorSetId) => ({ factorSetId }));
  const inherit = await inheritFactors(tx, owners(distinct(due.flatMap(({ mark }) => mark.factorSetIds))));
  const namesOf = await readStepNames(tx, changeset, due);
  // Cells with the same past share one mark.
  const ofMark = memoWeakly((mark: Mark) => {
    const role: Factor['role'] = mark.kind === 'applied' ? 'repairer' : 'detector';
    const steps = mark.stepIds.map((id) => ({ role, key: stepKey(id), name: namesOf(id).name }));
    return {
      factors: inherit(steps, owners(mark.factorSetIds)),
      carriedFrom: distinct(mark.restsOn),
      pattern: mark.pattern ?? (mark.stepIds.map((id) => namesOf(id).pattern).join(', ') || undefined),
    };
  });
  const decisionOf = ({ columnId, row, value, mark }: DueMark) => ({
    columnId,
    row,
    value,
    kind: mark.kind,
    authorId: mark.personId ?? undefined,
    isAutomatic: mark.personId === null,
    endorsement: mark.endorsement,
    carriedFrom: ofMark(mark).carriedFrom,
    copyOf: mark.origin && [mark.origin.columnId, mark.origin.row, mark.origin.version],
    rebasedFrom: rebased.get(columnId)?.get(row),
    factors: ofMark(mark).factors,
  });
  const byKind = groupBy(due, ({ mark: { kind } }) => (kind === 'reported' ? 'confirmed' : kind));
  const [applied, flagged] = [byKind.get('applied') ?? [], byKind.get('flagged') ?? []];
  const [whyRepaired, whyFlagged] = [
    await readReasons(tx, 'Repair', applied),
    await readReasons(tx, 'Flag', flagged),
  ];
  // A program's words from before a column was hidden may quote it, and in this changeset would pass for later ones.
  const { _max } = await tx.column.aggregate({
    where: { tableId: changeset.tableId },
    _max: { hiddenSince: true },
  });
  const repairs = applied.map((one) => {
    const { mark, isProposal } = one;
    const hasWords = !mark.origin || mark.origin.version >= (_max.hiddenSince ?? 0);
    const reason = hasWords ? whyRepaired(one) : undefined;
    // Far quicker than a spread, and there may be a million.
    return Object.assign(decisionOf(one), {
      isProposal,
      before: one.before,
      after: one.value,
      pattern: hasWords ? ofMark(mark).pattern : undefined,
      reason: isProposal ? 'The column is protected, so the recipe only proposes this' : reason,
      confidence: mark.confidence ?? (isProposal ? 1 : undefined),
    });
  });
  const flags = flagged.map((one) =>
    Object.assign(decisionOf(one), { confidence: one.mark.confidence ?? 1, reason: whyFlagged(one) ?? '' }),
  );
  for (const [kind, own] of groupBy(repairs, ({ isProposal }) => (isProposal ? 'proposed' : 'applied')))
    await recordRepairs(tx, changeset, kind, own);
  await recordFlags(tx, changeset, flags);
  await recordDecisions(tx, changeset, (byKind.get('confirmed') ?? []).map(decisionOf));
}

export interface Rebasing {
  readonly before: TableHead;
  readonly after: TableHead;
  /** Nothing, for a column that is now blank. */
  baseOf(columnId: number): Promise<Column | undefined>;
  readonly due: readonly DueMark[];
  /** For cells that have no mark due. */
  readonly withdrawals?: readonly NewDecision[];
}

/** By column and row, the old base of each cell that has decisions and whose base changes. */
async function findRebased({ tx, cache }: LedgerWriter, { before, after, baseOf }: Rebasing) {
  const rebased = new Map<number, Map<number, string>>();
  for (const { id: columnId } of before.everyColumn) {
    if (baseKey(before, columnId) === baseKey(after, columnId)) continue;
    // As one text, since the client takes far longer over an array.
    const [{ rows }] = await tx.$queryRaw<{ rows: string | null }[]>`
      SELECT json_agg(DISTINCT row)::text AS rows FROM "Decision"
      WHERE "columnId" = ${columnId} AND version < ${after.version}`;
    if (!rows) continue;
    const [old, now] = [
      await readImportedColumn({ db: tx, cache }, before, columnId),
      await baseOf(columnId),
    ];
    const isSame = now ? sameCells(old, now) : (row: number) => valueAt(old, row) === '';
    const changed = (JSON.parse(rows) as number[]).filter((row) => !isSame(row, row));
    if (changed.length > 0) rebased.set(columnId, new Map(changed.map((row) => [row, valueAt(old, row)])));
  }
  return rebased;
}

/** The cells of a changeset that changes bases. Each that has decisions is told the base that they were made on. */
export async function recordMarks(
  writer: LedgerWriter,
  changeset: Changeset,
  rebasing: Rebasing,
): Promise<void> {
  const { due, withdrawals = [] } = rebasing;
  const rebased = await findRebased(writer, rebasing);
  await recordDue(writer, changeset, due, rebased);
  if (rebased.size + withdrawals.length === 0) return;
  const reloads = [...rebased].flatMap(([columnId, cells]) =>
    Array.from(cells, ([row, value]) => ({ columnId, row, value, kind: 'reloaded' as const })),
  );
  // What was written on a base that has gone lapses, and needs no withdrawing.
  const standing = withdrawals.filter(({ columnId, row }) => !rebased.get(columnId)?.has(row));
  const isDecided = await readIsDecided(writer.tx, changeset);
  const rest = [...reloads, ...standing].filter((cell) => !isDecided(cell));
  await recordDecisions(writer.tx, changeset, rest);
}
