import type { ColumnFindings } from '@emend/table';
import type { Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { held, publishRun } from '../../platform/runs/lease';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { packFindings } from '../findings/packing';
import { loadFindings, storeFindings } from '../findings/stored-findings';
import { readLearningInput } from './learning-input';

// A large cleaning run has a child run for each column. A child names no table, so nothing that lists or
// stops a table's runs meets it: it lives only while its parent is running.

const parentLost = () =>
  new Refusal('conflict', 'The run that asked for this column is no longer under way.');

/** Those with most to store have most distinct values, and take longest. */
async function largestFirst({ db }: Services, { id, load, columns }: TableHead): Promise<number[]> {
  const stored = await db.$queryRaw<{ columnId: number; size: number }[]>`
    SELECT "columnId", sum(octet_length(bytes))::float8 AS size FROM "ColumnPart"
    WHERE "tableId" = ${id}::uuid AND version = ${load.version} GROUP BY 1`;
  const sizes = new Map(stored.map(({ columnId, size }) => [columnId, size]));
  return columns.map(({ id }) => id).sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
}

/** Keeps the children of an earlier attempt, done or not, if they work from what this attempt has pinned. */
export async function startColumnRuns(services: Services, parent: Run, table: TableHead): Promise<void> {
  const { id: parentId, requesterId, version, method, seed, engineVersion } = parent;
  const pinned = { version, method, seed, engineVersion };
  const columnIds = await largestFirst(services, table);
  const children = await services.db.$transaction(async (tx) => {
    // Writing to the parent keeps it from being taken over before the commit.
    const { count } = await tx.run.updateMany({ where: held(parent), data: { progress: 0 } });
    if (count === 0) throw parentLost();
    await tx.run.deleteMany({ where: { parentId, NOT: pinned } });
    return tx.run.createManyAndReturn({
      data: columnIds.map((columnId) => ({ kind: 'column', parentId, columnId, requesterId, ...pinned })),
      skipDuplicates: true,
    });
  });
  for (const child of children) services.queue.wake(child, { once: true });
}

/** How far the children have come, from 0 to 1. A child's failure is its parent's. */
export async function checkColumnRuns({ db }: Services, parent: Run) {
  const children = await db.run.findMany({
    where: { parent: held(parent) },
    select: { state: true, progress: true, error: true },
  });
  if (children.length === 0) throw parentLost();
  const failed = children.find(({ state }) => state === 'failed' || state === 'cancelled');
  if (failed) throw new Refusal('conflict', failed.error ?? 'The work on a column was cancelled.');
  return {
    isDone: children.every(({ state }) => state === 'succeeded'),
    fraction: children.reduce((sum, { progress }) => sum + progress, 0) / children.length,
  };
}

/** Once every child has succeeded. */
export async function joinColumnRuns({ db }: Services, parent: Run, table: TableHead) {
  const findings: ColumnFindings[] = [];
  for (const { id: columnId } of table.columns) {
    const child = await db.run.findFirst({ where: { columnId, parent: held(parent) } });
    const stored = child && (await loadFindings(db, { runId: child.id, columnId }));
    if (!stored) throw parentLost();
    findings.push(stored);
  }
  return findings;
}

/** Removes the children of runs that have ended. One that is at work stops at its next heartbeat. */
export async function clearColumnRuns({ db }: Services): Promise<void> {
  await db.run.deleteMany({ where: { parentId: { not: null }, parent: { state: { not: 'running' } } } });
}

/** What a claimed child works from, and its column's position. */
export async function readColumnInput(services: Services, child: Run) {
  const parent = await services.db.run.findFirst({
    where: { state: 'running', children: { some: { id: child.id } } },
  });
  if (!parent) throw parentLost();
  const input = await readLearningInput(services, { ...child, tableId: parent.tableId });
  return { ...input, position: input.table.columns.findIndex(({ id }) => id === child.columnId) };
}

export async function publishColumn(
  services: Services,
  child: Run,
  table: TableHead,
  findings: ColumnFindings,
): Promise<void> {
  const place = { runId: child.id, columnId: child.columnId as number };
  const packed = await packFindings(findings);
  // Under the table's lock, or it could deadlock with the deletion of the dataset.
  await publishRun(services, { ...child, tableId: table.id }, (tx) => storeFindings(tx, place, packed));
}
