import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { deflate, inflate } from 'node:zlib';
import type { ColumnFindings } from '@emend/table';
import type { Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { isActive } from '../../platform/runs/active';
import { held, publishRun } from '../../platform/runs/lease';
import { readRunTable } from '../../platform/runs/run-table';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { holdOffDeletion, withTableLock } from '../../platform/table/lock-table';
import { packFindings } from '../findings/packing';
import { type KeptFindings, storeFindings, totalsOf } from '../findings/stored-findings';

// A large cleaning run hands its work to child runs. A child names no table, so nothing that lists or stops a table's
// runs meets it. One that has succeeded stays, as the record of its work, and passes to the next run that orders the same.

/** Plain data, by key. */
type Shares = ReadonlyMap<string, unknown>;

export interface ColumnOrder {
  /** The same whenever the result would be. */
  readonly digest: string;
  /** Children of one scope share what they study. */
  readonly scope: string;
  /** Of the findings that it is to store. */
  readonly columnId?: number;
  /** Plain data: what to do or, if there is nothing to do, what the others may read. */
  readonly question?: unknown;
  readonly shares?: Shares;
}

/** A child's `input`. */
interface Tag extends Pick<ColumnOrder, 'digest' | 'scope'> {
  readonly step: `study ${number}` | 'clean';
  /** Of what it shares. */
  readonly keys?: string[];
}

/** A study is mostly empty tables, and bytes are slow to reach the database. */
const packShares = (shares: Shares) =>
  promisify(deflate)(serialize(shares), { level: 1, chunkSize: 1024 ** 2 });
const unpackShares = async (bytes: Uint8Array): Promise<Shares> =>
  deserialize(await promisify(inflate)(bytes, { chunkSize: 1024 ** 2 }));

export const parentLost = () =>
  new Refusal('conflict', 'The run that asked for this column is no longer under way.');

/**
 * Gives the parent a child for each order of a step, and their ids. They start in that order. It takes over those that
 * earlier runs and attempts have finished, keeps its own that are under way, and deletes the rest.
 */
export async function orderColumnRuns(
  services: Services,
  parent: Run,
  step: Tag['step'],
  orders: readonly ColumnOrder[],
): Promise<string[]> {
  const { id: parentId, tableId, requesterId, version, method, seed, engineVersion } = parent;
  const scopes = new Map(orders.map(({ digest, scope }) => [digest, scope]));
  const { ids, made } = await withTableLock(services, tableId as string, async (tx) => {
    // A claim takes the table's lock too, so the parent cannot be taken over before the commit.
    if ((await tx.run.count({ where: held(parent) })) === 0) throw parentLost();
    const select = { id: true, kind: true, parentId: true, state: true, input: true } as const;
    const ids = new Map<string, string>();
    const outdated: string[] = [];
    for (const child of await tx.run.findMany({
      where: { parentId: { not: null }, parent: { tableId } },
      select,
    })) {
      const tag = child.input as Tag | null;
      if (tag && tag.step !== step) continue;
      const scope = tag && scopes.get(tag.digest);
      const isUnderWay = child.parentId === parentId && isActive(child) && tag?.scope === scope;
      if (scope && (child.state === 'succeeded' || isUnderWay)) ids.set(tag.digest, child.id);
      else outdated.push(child.id);
    }
    await tx.run.deleteMany({ where: { id: { in: outdated } } });
    await tx.run.updateMany({
      where: { id: { in: [...ids.values()] }, parentId: { not: parentId } },
      data: { parentId },
    });
    const common = { kind: 'column' as const, parentId, requesterId, version, method, seed, engineVersion };
    const data = await Promise.all(
      orders
        .filter(({ digest }) => !ids.has(digest))
        .map(async ({ digest, scope, columnId, question, shares }) => ({
          ...common,
          columnId,
          input: { step, digest, scope, keys: shares && [...shares.keys()] },
          ...(shares
            ? { state: 'succeeded' as const, progress: 1, answer: await packShares(shares) }
            : { question: serialize(question) }),
        })),
    );
    const made = await tx.run.createManyAndReturn({ data, select });
    for (const { id, input } of made) ids.set((input as unknown as Tag).digest, id);
    return { ids, made };
  });
  for (const child of made.filter(isActive)) services.queue.wake(child, { once: true });
  return orders.map(({ digest }) => ids.get(digest) as string);
}

/** How far these children have come, from 0 to 1. A child's failure is its parent's. */
export async function checkColumnRuns({ db }: Services, parent: Run, ids: string[]) {
  const children = await db.run.findMany({
    where: { id: { in: ids }, parent: held(parent) },
    select: { state: true, progress: true, error: true },
  });
  if (children.length < ids.length) throw parentLost();
  const failed = children.find(({ state }) => state === 'failed' || state === 'cancelled');
  if (failed) throw new Refusal('conflict', failed.error ?? 'The work on a column was cancelled.');
  return {
    isDone: children.every(({ state }) => state === 'succeeded'),
    fraction: children.reduce((sum, { progress }) => sum + progress, 0) / children.length,
  };
}

/** What a child of a run on the table has shared under this key, among other things. Undefined if none has. */
export async function readShared({ db }: Services, tableId: string, scope: string, key: string) {
  const [holder] = await db.$queryRaw<{ answer: Uint8Array }[]>`
    SELECT child.answer FROM "Run" child JOIN "Run" parent ON parent.id = child."parentId"
    WHERE child."parentId" IS NOT NULL AND parent."tableId" = ${tableId}::uuid
      AND child.input->>'scope' = ${scope} AND child.input->'keys' ? ${key} LIMIT 1`;
  return holder && unpackShares(holder.answer);
}

/** Of children that have cleaned their columns. Their findings stay where they are. */
export async function readColumnResults({ db }: Services, ids: string[]) {
  const children = await db.run.findMany({ where: { id: { in: ids } }, select: { id: true, answer: true } });
  const answers = new Map(children.map(({ id, answer }) => [id, answer]));
  return ids.map((runId): { findings: KeptFindings; notes: unknown } => {
    const answer = answers.get(runId);
    if (!answer) throw parentLost();
    const { totals, notes } = deserialize(answer);
    return { findings: { runId, ...totals }, notes };
  });
}

/**
 * Removes the children that no run can use: those left unfinished by a run that has ended, and those that a later run
 * has done without. One that is at work stops at its next heartbeat.
 */
export async function clearColumnRuns({ db }: Services): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Run" child USING "Run" parent
    WHERE child."parentId" IS NOT NULL AND parent.id = child."parentId" AND parent.state <> 'running' AND (child.state <> 'succeeded' OR EXISTS (
      SELECT FROM "Run" WHERE "tableId" = parent."tableId" AND kind = 'clean' AND state = 'succeeded'
        AND "createdAt" > parent."createdAt"))`;
}

/** What a claimed child works from. */
export async function readColumnInput(services: Services, child: Run) {
  const parent = await services.db.run.findFirst({
    where: { id: child.parentId as string, state: 'running' },
  });
  if (!parent) throw parentLost();
  return {
    table: await readRunTable(services, { ...child, tableId: parent.tableId }),
    question: child.question && (deserialize(child.question) as unknown),
  };
}

/** Stores those of `found` that none of its siblings has. */
export async function publishStudy(services: Services, child: Run, found: Shares): Promise<void> {
  const tag = child.input as unknown as Tag;
  const stored = await services.db.$queryRaw<{ key: string }[]>`
    SELECT jsonb_array_elements_text(input->'keys') AS key FROM "Run"
    WHERE "parentId" = ${child.parentId}::uuid AND input->>'scope' = ${tag.scope} AND input->'keys' ?| ${[...found.keys()]}::text[]`;
  const shares = new Map(found);
  for (const { key } of stored) shares.delete(key);
  const data = {
    input: { ...tag, keys: [...shares.keys()] },
    question: null,
    answer: await packShares(shares),
  };
  await publishRun(services, child, (tx) => tx.run.updateMany({ where: { id: child.id }, data }));
}

export async function publishColumn(
  services: Services,
  child: Run,
  table: TableHead,
  { findings, notes }: { findings: ColumnFindings; notes?: unknown },
): Promise<void> {
  const packed = await packFindings(findings);
  const data = { question: null, answer: serialize({ totals: totalsOf(findings), notes }) };
  const publish = async (tx: Transaction) => {
    await tx.run.updateMany({ where: { id: child.id }, data });
    await storeFindings(tx, { runId: child.id, columnId: child.columnId as number }, packed);
  };
  // Not under the table's lock, for which people's writes wait.
  await publishRun(services, child, publish, (tx) => holdOffDeletion(tx, table.id));
}
