import type { Changeset, Column } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import type { DueMark } from '../../tables/steps/due-marks';
import { distinct } from '../../tables/steps/marks';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { sourceIdsOf, withoutWhere } from '../../tables/steps/sheets';
import { packRows, unpackRows } from '../jobs/job-cells';
import { OPEN } from '../tasks/finish-tasks';
import type { NewStep } from './step-request';

/** Hidden from whomever any of them is. */
export const hiddenLike = (columns: readonly Pick<Column, 'hiddenFrom' | 'hiddenFromPeople'>[]) => ({
  hiddenFrom: distinct(columns.flatMap(({ hiddenFrom }) => hiddenFrom)),
  hiddenFromPeople: distinct(columns.flatMap(({ hiddenFromPeople }) => hiddenFromPeople)).sort(),
});

/** Also to jobs that have finished, as an undo may reopen them, and a load repeat them. */
async function handDownJobs(tx: Transaction, columnId: number, parentIds: number[], rowIdCount: number) {
  const where = { columnId: { in: parentIds }, jobRun: { state: { not: 'cancelled' as const } } };
  const covered = await tx.jobCells.findMany({ where });
  for (const jobRunId of distinct(covered.map((cells) => cells.jobRunId))) {
    const own = covered.filter((cells) => cells.jobRunId === jobRunId);
    const masks = own.map(({ rows }) => unpackRows(rows));
    const rows = new Uint8Array(rowIdCount).map((_, row) => Number(masks.some((mask) => mask[row])));
    const loadedAt = Math.max(...own.map((cells) => cells.loadedAt));
    await tx.jobCells.create({ data: { jobRunId, columnId, loadedAt, rows: packRows(rows) } });
  }
}

/** A repair that was waiting for a validator still is, wherever the step has carried it. */
async function handDownValidation(
  tx: Transaction,
  version: number,
  due: readonly DueMark[],
  sourceIds: number[],
) {
  const tasks = await tx.task.findMany({
    where: { columnId: { in: sourceIds }, kind: 'validate', state: OPEN },
  });
  const jobByRow = new Map(tasks.flatMap(({ rows, jobRunId }) => rows.map((row) => [row, jobRunId])));
  const data = due.flatMap(({ columnId, row, mark }) => {
    const jobRunId = jobByRow.get(row);
    return jobRunId && mark.kind === 'applied' ? { jobRunId, columnId, row, version, rank: 0 } : [];
  });
  await tx.pick.createMany({ data, skipDuplicates: true });
}

/** Gives the columns that a step writes what belongs with their sources: hiding, protection, settings, knowledge and jobs. */
export async function handDown(
  { tx }: LedgerWriter,
  { version }: Changeset,
  after: TableHead,
  bound: NewStep,
  due: readonly DueMark[],
): Promise<void> {
  const givers = sourceIdsOf(withoutWhere(bound));
  for (const [id, ownSourceIds] of sourceIdsOf(bound)) {
    const sourceIds = [...ownSourceIds, ...(bound.copiedIds ?? [])].filter((source) => source !== id);
    const valueIds = givers.get(id) ?? [];
    const carried = due.filter(({ columnId }) => columnId === id);
    await handDownValidation(tx, version, carried, valueIds);
    if (!bound.madeIds?.includes(id)) {
      await tx.column.update({ where: { id }, data: { sourceIds: { push: sourceIds } } });
      continue;
    }
    const sources = await tx.column.findMany({ where: { id: { in: sourceIds } } });
    const heirOf = after.columns.find((column) => column.id === id)?.heirOf ?? [];
    const parentIds = valueIds.filter((source) => heirOf.includes(source));
    const isProtected = sources.some((source) => source.isProtected && parentIds.includes(source.id));
    await tx.column.update({ where: { id }, data: { sourceIds, isProtected, ...hiddenLike(sources) } });
    await tx.knowledge.updateMany({
      where: { columnIds: { hasSome: parentIds } },
      data: { columnIds: { push: id } },
    });
    await handDownJobs(tx, id, parentIds, after.rowIdCount);
    const copied =
      bound.step.kind === 'duplicate' && after.columns.find((column) => column.id === parentIds[0]);
    if (copied && copied.settingsSince > 0)
      await tx.columnSetting.create({ data: { columnId: id, version, ...copied.settings } });
  }
}

/** The column whose type and style a step sets, with those. */
export function convertedBy(bound: BoundStep) {
  const { step } = bound;
  if (step.kind !== 'convert') return undefined;
  const [columnId] = sourceIdsOf(bound).keys();
  return { columnId, type: step.type, style: step.type === 'text' ? undefined : step.style };
}
