import { wrongShareBound } from '@emend/policy';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import type { Pick } from '../../generated/client';
import { type CellAddress, nameCell, refuseConflicts, type SeenCell, withStates } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import type { NewDecision } from '../../ledger/record';
import type { CellState } from '../../ledger/replay';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { type Subject, subjectOf } from '../../ledger/subject';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { type Actor, field } from '../../platform/use-case';
import { startStandingJob } from '../jobs/standing-job';
import { findDependents, type WrongValue } from './find-dependents';

export const answerFields = {
  isOldWrong: z.boolean(),
  /** Of no account where nothing has been repaired or proposed. */
  isNewRight: z.boolean().default(false),
  /** Which one is right, where several values are proposed. */
  chosen: field.value.optional(),
  note: field.note,
};

type Answer = z.output<z.ZodObject<typeof answerFields>>;

export interface JudgedCell extends SeenCell {
  /** The rest of a pattern follows the cells that were looked at, but scores nobody. */
  readonly isInspected: boolean;
}

function rightValueOf({ newValues }: Subject, { isNewRight, chosen }: Answer): string | null {
  if (!isNewRight || newValues.length === 0) return null;
  const value = chosen ?? (newValues.length === 1 ? newValues[0] : undefined);
  if (value === undefined || !newValues.includes(value)) {
    throw new Refusal('invalid', 'Choose which of the proposed values is right.');
  }
  return value;
}

function decisionOf(subject: Subject, state: CellState, isOldWrong: boolean, rightValue: string | null) {
  const decision = (kind: NewDecision['kind'], value: string, repairVersion?: number | null) => ({
    kind,
    value,
    repairVersion,
  });
  if (rightValue === state.value) return decision('confirmed', rightValue);
  if (rightValue !== null) {
    return decision(
      'applied',
      rightValue,
      state.proposals.find(({ value }) => value === rightValue)?.repairVersion,
    );
  }
  if (subject.kind !== 'repair') return decision(isOldWrong ? 'reported' : 'confirmed', state.value);
  return decision(isOldWrong ? 'returned' : 'overturned', subject.oldValue, state.write?.repairVersion);
}

function verbFor({ kind }: Subject, { isOldWrong, isNewRight }: Answer): string {
  if (kind === 'value') return isOldWrong ? 'Found an error in' : 'Confirmed';
  if (isNewRight) return 'Validated the repair of';
  return isOldWrong ? 'Sent back the repair of' : 'Rejected the repair of';
}

/** What the sample that was looked at says of the rest. */
function describeSample(cells: readonly JudgedCell[], { isNewRight }: Answer, wrong: number): string {
  const sampled = cells.filter(({ isInspected }) => isInspected).length;
  if (!isNewRight || sampled === cells.length) return '';
  const bound = wrongShareBound({ size: cells.length + wrong, sampled: sampled + wrong, wrong });
  return ` after looking at ${sampled}: at most ${Math.ceil(100 * bound)}% are wrong, at 95% confidence`;
}

/** Those of the cells that an audit drew, and that have had no verdict since. */
async function readDrawnCells(tx: Transaction, cells: readonly (SeenCell & { state: CellState })[]) {
  const picks = await tx.pick.findMany({
    where: {
      isRandom: true,
      jobRun: { endedAt: null },
      columnId: { in: [...new Set(cells.map(({ column }) => column.id))] },
      row: { in: cells.map(({ row }) => row) },
    },
  });
  const isOpen = ({ columnId, row, version }: Pick) =>
    cells
      .find((cell) => cell.column.id === columnId && cell.row === row)
      ?.state.history.every((entry) => !entry.isInspected || entry.version <= version);
  return new Set(picks.filter(isOpen).map(({ columnId, row }) => `${columnId}/${row}`));
}

/** The repairs to reopen if this answer is given: those that rest on a value which it finds wrong, old or new. */
export function findOverturned(
  services: Services,
  table: TableHead,
  cells: readonly SeenCell[],
  answer: Answer,
) {
  const wrong = cells.flatMap(({ column, snapshot, row }): WrongValue[] => {
    const state = stateAt(snapshot, row);
    const { kind, oldValue } = subjectOf(snapshot, row, state);
    const standing = { columnId: column.id, row, value: state.value };
    if (kind !== 'repair') return answer.isOldWrong ? [standing] : [];
    return [
      ...(answer.isNewRight ? [] : [standing]),
      ...(answer.isOldWrong ? [{ ...standing, value: oldValue, replacedAt: state.write?.version }] : []),
    ];
  });
  return findDependents(services, table, wrong);
}

/** Has the standing job validate these repairs again, because of what the writer has just appended. */
async function reopenCells(
  { tx, datasetId, version }: LedgerWriter,
  actor: Actor,
  cells: readonly CellAddress[],
): Promise<void> {
  if (cells.length === 0) return;
  const jobRunId = await startStandingJob(tx, datasetId, actor);
  await tx.$executeRaw`
    INSERT INTO "Pick" ("jobRunId", version, rank, "columnId", row)
    SELECT ${jobRunId}::uuid, ${version}::int, 0, *
    FROM unnest(${cells.map(({ columnId }) => columnId)}::int[], ${cells.map(({ row }) => row)}::int[])
    ON CONFLICT ("jobRunId", "columnId", row) DO UPDATE
    SET version = excluded.version, "earlierVersions" = "Pick"."earlierVersions" || "Pick".version`;
}

/** Records one answer about all these cells, moves the scores, and closes the validator's tasks on them. */
export async function appendVerdict(
  writer: LedgerWriter,
  actor: Actor,
  seen: readonly JudgedCell[],
  answer: Answer,
  /** The repairs that rest on these cells' values. */
  dependents: readonly CellAddress[],
  /** Cells of the same sample that the validator would not pass. */
  faultsFound = 0,
) {
  const { tx } = writer;
  const { isOldWrong, note } = answer;
  await refuseConflicts(writer, seen, ['flagged']);
  const cells = (await withStates(writer, seen)).map((cell) => {
    const subject = subjectOf(cell.snapshot, cell.row, cell.state);
    if (subject.authors.includes(actor.id)) {
      throw new Refusal('forbidden', `${nameCell(cell)} is your own work, so someone else must validate it.`);
    }
    const rightValue = rightValueOf(subject, answer);
    if (subject.kind !== 'value' && isOldWrong && rightValue === null && !note) {
      throw new Refusal('invalid', 'Say why you are sending it back.');
    }
    return { ...cell, subject, rightValue, address: { columnId: cell.column.id, row: cell.row } };
  });

  const what = cells.length === 1 ? nameCell(cells[0]) : counted(cells.length, 'cell');
  const summary = `${verbFor(cells[0].subject, answer)} ${what}${describeSample(cells, answer, faultsFound)}`;
  const verdicts = cells.map(({ address, subject, state, rightValue, isInspected }) => ({
    ...address,
    ...decisionOf(subject, state, isOldWrong, rightValue),
    ...(isInspected && { endorsement: 'saw' as const }),
  }));
  const changeset = await decide(writer, { kind: 'verdict', summary, note }, { verdicts }, 'amongMany');
  const inspected = cells.filter(({ isInspected }) => isInspected);
  const drawn = await readDrawnCells(tx, inspected);
  await tx.verdict.createMany({
    data: inspected.map(({ address, subject: { oldValue, newValues }, rightValue }) => ({
      ...address,
      version: changeset.version,
      oldValue,
      isOldWrong,
      newValues: [...newValues],
      rightValue,
      isRandom: drawn.has(`${address.columnId}/${address.row}`),
    })),
  });
  if (isOldWrong && cells.some(({ rightValue }) => rightValue === null)) {
    await startStandingJob(tx, writer.datasetId, actor);
  }
  await reopenCells(writer, actor, dependents);
  return changeset;
}
