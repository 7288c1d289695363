import type { Changeset, Prisma, Role } from '../generated/client';
import { requestLearning } from '../runs/request-run';
import type { Transaction } from '../services/database';
import type { QueuedRun } from '../services/queue';
import type { SignedInContext } from '../use-case';
import { withTableLock } from './lock-table';

type ChangesetFields = Pick<
  Prisma.ChangesetUncheckedCreateInput,
  'kind' | 'summary' | 'undoes' | 'labelledRow' | 'replaces' | 'settledColumnIds' | 'runId'
>;

export interface WriteRequest {
  readonly tableId: string;
  readonly role: Role;
  readonly basedOn: number;
  readonly idempotencyKey: string;
}

/** One transaction on a table's ledger, which nobody else can write to meanwhile. */
export interface LedgerWriter {
  readonly tx: Transaction;
  /** The table's newest version, counting what this transaction has appended. */
  readonly version: number;
  append(fields: ChangesetFields): Promise<Changeset>;
  /** Asks the workers to learn from what this transaction writes. */
  relearn(): Promise<void>;
}

/**
 * Commits a change, its provenance and its follow-up work together. A request whose key was seen before
 * is answered with the changeset that it made then.
 */
export async function writeLedger(
  context: SignedInContext,
  { tableId, role, basedOn, idempotencyKey }: WriteRequest,
  write: (writer: LedgerWriter) => Promise<void>,
): Promise<{ version: number; summary: string }> {
  const { queue, actor } = context;
  const runs: QueuedRun[] = [];
  const { version, summary } = await withTableLock(context, tableId, async (tx, { version }) => {
    // A request may append several changesets. The last one is its answer.
    const earlier = await tx.changeset.findFirst({
      where: { tableId, idempotencyKey },
      orderBy: { version: 'desc' },
    });
    if (earlier) return earlier;

    const appended: Changeset[] = [];
    await write({
      tx,
      get version() {
        return version;
      },
      async append(fields) {
        version++;
        const data = { ...fields, tableId, version, authorId: actor.id, role, basedOn, idempotencyKey };
        appended.push(await tx.changeset.create({ data }));
        return appended[appended.length - 1];
      },
      async relearn() {
        runs.push(...(await requestLearning(tx, actor.id, tableId)));
      },
    });
    await tx.table.update({ where: { id: tableId }, data: { version } });
    return appended[appended.length - 1];
  });
  for (const run of runs) queue.wake(run);
  return { version, summary };
}
