import { counted } from '@emend/text/words';
import type { Changeset, Prisma, Role } from '../generated/client';
import { Refusal } from '../platform/refusal';
import type { Cache } from '../platform/services/cache';
import type { Transaction } from '../platform/services/database';
import { inBatches } from '../platform/services/given';
import type { QueuedRun } from '../platform/services/queue';
import type { Services, WorkInHand } from '../platform/services/services';
import type { TableHead } from '../platform/table/head';
import { type LockedTable, withTableLock } from '../platform/table/lock-table';
import type { Actor, SignedInContext } from '../platform/use-case';
import { recordUndo } from './record';

export type ChangesetFields = Pick<
  Prisma.ChangesetUncheckedCreateInput,
  | 'kind'
  | 'summary'
  | 'note'
  | 'undoes'
  | 'dropsColumns'
  | 'labelledRow'
  | 'replaces'
  | 'settledColumnIds'
  | 'runId'
> & { jobRunIds?: string[] };

export interface WriteRequest {
  readonly tableId: string;
  readonly role: Role;
  readonly basedOn: number;
  readonly idempotencyKey: string;
}

/** Runs in the transaction that wrote the changeset, with the table locked. */
export type Follower = (writer: LedgerWriter, changeset: Changeset) => Promise<void>;

/** All that the ledger knows of the floors above it. `core/src/followers.ts` fills it in. */
export interface Followers {
  /** Before a person's decision: takes its cells off their tasks, and gives the runs of the jobs that those were for. */
  readonly finishTasks: (
    writer: LedgerWriter,
    kind: 'repair' | 'validate',
    cells: readonly { columnId: number; row: number }[],
  ) => Promise<string[]>;
  /** Before a load is undone: whether anything outside the ledger needs these columns to stay. */
  readonly namesColumns: (writer: LedgerWriter, columnIds: readonly number[]) => Promise<boolean>;
  /** Before an undo or a redo, by someone who sees the table so: refuses it if steps, rules or jobs could not go on. */
  readonly checkRetraction: (
    writer: LedgerWriter,
    table: TableHead,
    original: Changeset,
    isRedo: boolean,
  ) => Promise<void>;
  /** These add the decisions that a changeset causes to that changeset, so that they stand and fall with it. */
  readonly effects: readonly Follower[];
  /** These then work out again what is derived from the cells that it touched. */
  readonly derived: readonly Follower[];
  /** Once for each transaction: these ask for background work, and need nothing of one another. */
  readonly runs: readonly ((writer: LedgerWriter) => Promise<void>)[];
}

declare module '../platform/services/services' {
  interface Services {
    readonly followers: Followers;
  }
}

/** So that the records of a large write are never all in memory. */
const CELLS_PER_PART = 20_000;

/** One transaction on a table's ledger, which nobody else can write to meanwhile. */
export class LedgerWriter {
  /** The table's newest version, counting what this transaction has appended. */
  version: number;
  readonly datasetId: string;
  readonly cache: Cache;
  readonly followers: Followers;
  private readonly inHand?: WorkInHand;
  /** The table's version before this transaction. */
  readonly committed: number;
  readonly appended: Changeset[] = [];
  /** To wake after the commit. */
  readonly runs: QueuedRun[] = [];
  /** By version, for a person's decisions: how many cells they spoke of. Such a changeset withdraws nothing. */
  readonly decidedCounts = new Map<number, number>();
  private followedCount = 0;
  private readonly known = new Map<string, Promise<unknown>>();

  /** The table must be locked. */
  constructor(
    { cache, followers, inHand }: Services,
    readonly tx: Transaction,
    table: LockedTable,
    readonly request: WriteRequest & { readonly authorId: string; readonly author?: Actor },
  ) {
    if (request.basedOn < table.loadedAt) {
      const event = table.isShaped
        ? 'The table has been reloaded or reshaped'
        : 'Another file has been loaded';
      throw new Refusal('conflict', `${event} since you looked. Please look again.`);
    }
    this.cache = cache;
    this.followers = followers;
    this.inHand = inHand;
    this.version = table.version;
    this.committed = table.version;
    this.datasetId = table.datasetId;
  }

  get table(): { id: string; version: number } {
    return { id: this.request.tableId, version: this.version };
  }

  /** For what several steps of a write need, and none changes. Everyone else waits while the lock is held. */
  once<Value>(key: string, read: () => Promise<Value>): Promise<Value> {
    if (!this.known.has(key)) this.known.set(key, read());
    return this.known.get(key) as Promise<Value>;
  }

  /** A changeset that only prepares for the request's own gets a key of its own, as a key has one of each kind. */
  async append(fields: ChangesetFields, { isPreparation = false } = {}): Promise<Changeset> {
    const { tableId, authorId, role, basedOn } = this.request;
    const version = ++this.version;
    const idempotencyKey = this.request.idempotencyKey + (isPreparation ? `/${version}` : '');
    await this.tx.$executeRaw`UPDATE "Table" SET version = ${version} WHERE id = ${tableId}::uuid`;
    const changeset = await this.tx.changeset.create({
      data: { ...fields, tableId, version, authorId, role, basedOn, idempotencyKey },
    });
    this.appended.push(changeset);
    return changeset;
  }

  /** Hands `write` so many cells at a time, and in between says how far it has got, or stops if it has been cancelled. */
  async inParts<Cell>(
    cells: readonly Cell[],
    write: (part: readonly Cell[]) => Promise<void>,
  ): Promise<void> {
    let done = 0;
    for (const part of inBatches(cells, CELLS_PER_PART)) {
      this.inHand?.report(`Recording ${counted(cells.length, 'cell')}`, done / cells.length);
      await write(part);
      done += part.length;
    }
  }

  /** Works out what follows from the changesets appended so far, which must be complete. */
  async follow(): Promise<void> {
    while (this.followedCount < this.appended.length) {
      const changeset = this.appended[this.followedCount++];
      for (const follower of this.followers.effects) await follower(this, changeset);
      // After the effects, as a changeset decides a cell once.
      if (changeset.undoes !== null) await recordUndo(this.tx, changeset);
      for (const follower of this.followers.derived) await follower(this, changeset);
    }
  }

  /** Ends the transaction's work, and gives the runs to wake after the commit. */
  async finish(): Promise<QueuedRun[]> {
    await this.follow();
    await Promise.all(this.followers.runs.map((follower) => follower(this)));
    await this.inHand?.commit(this.tx);
    return this.runs;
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
    const writer = new LedgerWriter(context, tx, table, {
      ...request,
      authorId: context.actor.id,
      author: context.actor,
    });
    await write(writer);
    const changeset = writer.appended.at(-1);
    if (!changeset) throw new Error('A write must append a changeset');
    return { changeset, runs: await writer.finish() };
  });
  for (const run of runs) context.queue.wake(run);
  return { version: changeset.version, summary: changeset.summary };
}
