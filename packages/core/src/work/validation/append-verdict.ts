import { wrongShareBound } from '@emend/policy';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import type { Pick } from '../../generated/client';
import { type CellAddress, nameCell, readMoves, refuseConflicts, type SeenCell } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import type { NewDecision } from '../../ledger/record';
import { type Subject, type SubjectCell, withSubject } from '../../ledger/subject';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { given } from '../../platform/services/given';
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

interface Judged {
  readonly cells: readonly SubjectCell[];
  /** The rest of a pattern follows the cells that were looked at, but scores nobody. */
  isInspected(cell: SeenCell): boolean;
}

function rightValueOf({ newValues }: Subject, { isNewRight, chosen }: Answer): string | null {
  if (!isNewRight || newValues.length === 0) return null;
  const value = chosen ?? (newValues.length === 1 ? newValues[0] : undefined);
  if (value === undefined || !newValues.includes(value)) {
    throw new Refusal('invalid', 'Choose which of the proposed values is right.');
  }
  return value;
}

function decisionOf(
  { column, row, subject, state }: SubjectCell,
  isOldWrong: boolean,
  rightValue: string | null,
  endorsement?: 'saw',
): NewDecision {
  const decision = (kind: NewDecision['kind'], value: string, repairVersion?: number | null) => ({
    columnId: column.id,
    row,
    kind,
    value,
    repairVersion,
    endorsement,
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
function describeSample(size: number, sampled: number, { isNewRight }: Answer, wrong: number): string {
  if (!isNewRight || sampled === size) return '';
  const bound = wrongShareBound({ size: size + wrong, sampled: sampled + wrong, wrong });
  return ` after looking at ${sampled}: at most ${Math.ceil(100 * bound)}% are wrong, at 95% confidence`;
}

/** Those of the cells that an audit drew, and that have had no verdict since. */
async function readDrawnCells(tx: Transaction, cells: readonly SubjectCell[]) {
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
  cells: readonly SubjectCell[],
  { isOldWrong, isNewRight }: Answer,
) {
  const wrong: WrongValue[] = [];
  for (const { column, row, state, subject } of cells) {
    const [columnId, isRepair] = [column.id, subject.kind === 'repair'];
    if (isRepair ? !isNewRight : isOldWrong) wrong.push({ columnId, row, value: state.value });
    if (isRepair && isOldWrong)
      wrong.push({ columnId, row, value: subject.oldValue, replacedAt: state.write?.version });
  }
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
  const reopened = given(cells, {
    columnId: ['int', ({ columnId }) => columnId],
    row: ['int', ({ row }) => row],
  });
  await tx.$executeRaw`
    INSERT INTO "Pick" ("jobRunId", version, rank, "columnId", row)
    SELECT ${jobRunId}::uuid, ${version}::int, 0, "columnId", row FROM ${reopened} given
    ON CONFLICT ("jobRunId", "columnId", row) DO UPDATE
    SET version = excluded.version, "earlierVersions" = "Pick"."earlierVersions" || "Pick".version`;
}

/** Records one answer about all these cells, moves the scores, and closes the validator's tasks on them. */
export async function appendVerdict(
  writer: LedgerWriter,
  actor: Actor,
  { cells: seen, isInspected }: Judged,
  answer: Answer,
  /** The repairs that rest on these cells' values. */
  dependents: readonly CellAddress[],
  /** Cells of the same sample that the validator would not pass. */
  faultsFound = 0,
) {
  const { tx } = writer;
  const { isOldWrong, note } = answer;
  await refuseConflicts(writer, seen, ['flagged']);
  const movedState = await readMoves(writer, seen);
  const cells = seen.map((cell) => {
    const state = movedState(cell);
    return state ? withSubject(cell, state) : cell;
  });
  const verdicts = cells.map((cell) => {
    const { subject } = cell;
    if (subject.authors.includes(actor.id)) {
      throw new Refusal('forbidden', `${nameCell(cell)} is your own work, so someone else must validate it.`);
    }
    const rightValue = rightValueOf(subject, answer);
    if (subject.kind !== 'value' && isOldWrong && rightValue === null && !note) {
      throw new Refusal('invalid', 'Say why you are sending it back.');
    }
    return decisionOf(cell, isOldWrong, rightValue, isInspected(cell) ? 'saw' : undefined);
  });

  const inspected = cells.filter(isInspected);
  const what = cells.length === 1 ? nameCell(cells[0]) : counted(cells.length, 'cell');
  const sample = describeSample(cells.length, inspected.length, answer, faultsFound);
  const summary = `${verbFor(cells[0].subject, answer)} ${what}${sample}`;
  const changeset = await decide(writer, { kind: 'verdict', summary, note }, { verdicts }, 'amongMany');
  const drawn = await readDrawnCells(tx, inspected);
  await tx.verdict.createMany({
    data: inspected.map(({ column, row, subject }) => ({
      columnId: column.id,
      row,
      version: changeset.version,
      oldValue: subject.oldValue,
      isOldWrong,
      newValues: [...subject.newValues],
      rightValue: rightValueOf(subject, answer),
      isRandom: drawn.has(`${column.id}/${row}`),
    })),
  });
  if (isOldWrong && cells.some(({ subject }) => rightValueOf(subject, answer) === null)) {
    await startStandingJob(tx, writer.datasetId, actor);
  }
  await reopenCells(writer, actor, dependents);
  return changeset;
}
