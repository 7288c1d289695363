import { shareValues } from '../cleaning/duplicates/share-values';
import type { Changeset, Prisma, Role } from '../generated/client';
import { Refusal } from '../platform/refusal';
import { requestRouting } from '../platform/runs/request-routing';
import { requestLearning, requestRun } from '../platform/runs/request-run';
import type { Cache } from '../platform/services/cache';
import type { Transaction } from '../platform/services/database';
import type { QueuedRun } from '../platform/services/queue';
import { type LockedTable, withTableLock } from '../platform/table/lock-table';
import type { SignedInContext } from '../platform/use-case';

export type ChangesetFields = Pick<
  Prisma.ChangesetUncheckedCreateInput,
  | 'kind'
  | 'summary'
  | 'note'
  | 'undoes'
  | 'labelledRow'
  | 'replaces'
  | 'settledColumnIds'
  | 'runId'
  | 'jobRunIds'
>;

export interface WriteRequest {
  readonly tableId: string;
  readonly role: Role;
  readonly basedOn: number;
  readonly idempotencyKey: string;
}

/** One transaction on a table's ledger, which nobody else can write to meanwhile. */
export class LedgerWriter {
  /** The table's newest version, counting what this transaction has appended. */
  version: number;
  readonly datasetId: string;
  newest?: Changeset;
  private readonly committed: number;
  private readonly runs: QueuedRun[] = [];

  /** The table must be locked. */
  constructor(
    readonly cache: Cache,
    readonly tx: Transaction,
    table: LockedTable,
    private readonly request: WriteRequest & { readonly authorId: string },
  ) {
    if (request.basedOn < table.loadedAt) {
      throw new Refusal('conflict', 'Another file has been loaded since you looked. Please look again.');
    }
    this.version = table.version;
    this.committed = table.version;
    this.datasetId = table.datasetId;
  }

  get table(): { id: string; version: number } {
    return { id: this.request.tableId, version: this.version };
  }

  async append(fields: ChangesetFields): Promise<Changeset> {
    const { tableId, authorId, role, basedOn, idempotencyKey } = this.request;
    const version = ++this.version;
    await this.tx.table.update({ where: { id: tableId }, data: { version } });
    this.newest = await this.tx.changeset.create({
      data: { ...fields, tableId, version, authorId, role, basedOn, idempotencyKey },
    });
    return this.newest;
  }

  /** Asks the workers to learn from what this transaction writes. */
  async relearn(): Promise<void> {
    this.runs.push(...(await requestLearning(this.tx, this.request.authorId, this.request.tableId)));
  }

  /** For work on single cells, which is too frequent and says too little to choose the next rows to label afresh. */
  async reclean(): Promise<void> {
    this.runs.push(
      ...(await requestLearning(this.tx, this.request.authorId, this.request.tableId, ['clean'])),
    );
  }

  async lookForDuplicates(): Promise<void> {
    this.runs.push(await requestRun(this.tx, this.request.authorId, this.request.tableId, 'dedupe'));
  }

  /** Carries the change to linked rows, and gives the runs to wake after the commit: any change may bear on a job. */
  async followUp(): Promise<QueuedRun[]> {
    if (this.newest) await shareValues(this.tx, this.cache, this.newest, this.committed);
    return [...this.runs, ...(await requestRouting(this.tx, { id: this.datasetId }))];
  }
}

/** A request may append several changesets. The last one is its answer. */
export const findAnswer = (
  db: Transaction,
  authorId: string,
  { tableId, idempotencyKey }: Pick<WriteRequest, 'tableId' | 'idempotencyKey'>,
) =>
  db.changeset.findFirst({
    where: { tableId, idempotencyKey, authorId },
    orderBy: { version: 'desc' },
    select: { version: true, summary: true },
  });

/**
 * Commits a change, its provenance and its follow-up work together. A request whose key was seen before
 * is answered with the changeset that it made then.
 */
export async function writeLedger(
  context: SignedInContext,
  request: WriteRequest,
  write: (writer: LedgerWriter) => Promise<void>,
): Promise<{ version: number; summary: string }> {
  const { tableId } = request;
  const { changeset, runs } = await withTableLock(context, tableId, async (tx, table) => {
    const earlier = await findAnswer(tx, context.actor.id, request);
    if (earlier) return { changeset: earlier, runs: [] };
    const writer = new LedgerWriter(context.cache, tx, table, { ...request, authorId: context.actor.id });
    await write(writer);
    if (!writer.newest) throw new Error('A write must append a changeset');
    return { changeset: writer.newest, runs: await writer.followUp() };
  });
  for (const run of runs) context.queue.wake(run);
  return { version: changeset.version, summary: changeset.summary };
}
