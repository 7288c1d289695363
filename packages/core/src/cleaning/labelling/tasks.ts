import type { Run, Task } from '../../generated/client';
import { publishRun } from '../../platform/runs/lease';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { liveLabels } from './read-labels';

/** The row on screen and the one after it, so that moving on never waits for the server. */
const ROWS_IN_HAND = 2;
/** Enough to keep a quick curator busy while the worker thinks again. */
export const ROWS_QUEUED = 6;
export const CLAIM_MS = 30 * 60 * 1000;
/** A claim younger than this is not worth renewing. */
const FRESH_MS = 10_000;
const LABEL = { kind: 'label' } as const;

export const readHand = (db: Transaction, tableId: string, assigneeId: string) =>
  db.task.findMany({ where: { ...LABEL, tableId, state: 'claimed', assigneeId }, orderBy: { id: 'asc' } });

/** Whether `claimTasks` has nothing to do. */
export const isFreshHand = (hand: readonly Task[]) =>
  hand.length === ROWS_IN_HAND &&
  hand.every(({ claimedUntil }) => Number(claimedUntil) > Date.now() + CLAIM_MS - FRESH_MS);

/** Renews a person's claims, tops them up, and says by how many. The table must be locked. */
export async function claimTasks(tx: Transaction, tableId: string, assigneeId: string): Promise<number> {
  const own = await readHand(tx, tableId, assigneeId);
  const free = await tx.task.findMany({
    where: {
      ...LABEL,
      tableId,
      OR: [
        { state: 'queued' },
        { state: 'claimed', claimedUntil: { lt: new Date() }, assigneeId: { not: assigneeId } },
      ],
    },
    orderBy: { id: 'asc' },
    take: ROWS_IN_HAND - own.length,
  });
  await tx.task.updateMany({
    where: { id: { in: [...own, ...free].map(({ id }) => id) } },
    data: { state: 'claimed', assigneeId, claimedUntil: new Date(Date.now() + CLAIM_MS) },
  });
  return free.length;
}

export async function closeTask(
  tx: Transaction,
  { tableId, row, assigneeId }: { tableId: string; row: number; assigneeId: string },
  state: 'done' | 'skipped',
): Promise<void> {
  await tx.task.updateMany({
    where: { ...LABEL, tableId, row, state: { in: ['queued', 'claimed'] } },
    data: { state, assigneeId, closedAt: new Date() },
  });
  await claimTasks(tx, tableId, assigneeId);
}

/** For a change of method. Other people keep the rows in their hands, which they may be halfway through. */
export async function dropChosenRows(tx: Transaction, tableId: string, assigneeId: string): Promise<void> {
  await tx.task.deleteMany({
    where: { ...LABEL, tableId, OR: [{ state: 'queued' }, { state: 'claimed', assigneeId }] },
  });
  await tx.run.updateMany({
    where: { tableId, kind: 'sample', state: 'running' },
    data: { state: 'cancelled', finishedAt: new Date() },
  });
}

/** Rows that the sampler must not offer, though they have no label. */
export async function readTakenRows(db: Transaction, tableId: string): Promise<number[]> {
  const tasks = await db.task.findMany({
    where: { ...LABEL, tableId, state: { in: ['claimed', 'skipped'] } },
  });
  return tasks.map(({ row }) => row);
}

/** Replaces the unclaimed tasks. */
export async function publishTasks(
  services: Services,
  run: Run,
  tableId: string,
  rows: number[],
): Promise<void> {
  await publishRun(services, run, async (tx) => {
    // People went on working while these rows were being chosen.
    const labelled = await tx.changeset.findMany({
      where: { tableId, labelledRow: { in: rows }, ...liveLabels() },
    });
    const taken = new Set([
      ...(await readTakenRows(tx, tableId)),
      ...labelled.map(({ labelledRow }) => labelledRow),
    ]);
    await tx.task.deleteMany({ where: { ...LABEL, tableId, state: 'queued' } });
    await tx.task.createMany({
      data: rows.filter((row) => !taken.has(row)).map((row) => ({ tableId, row })),
    });
    // There is one of these for every label, and only the latest tells anybody anything.
    await tx.run.deleteMany({ where: { tableId, kind: 'sample', state: 'succeeded', id: { not: run.id } } });
  });
}
