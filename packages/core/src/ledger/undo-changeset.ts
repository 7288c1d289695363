import { z } from 'zod';
import { authorise } from '../access/authorise';
import { mayQuoteHidden } from '../access/withheld';
import type { Changeset } from '../generated/client';
import { Refusal } from '../platform/refusal';
import type { TableHead } from '../platform/table/head';
import { defineUseCase, field } from '../platform/use-case';
import { type LedgerWriter, writeLedger } from './changeset';
import { copyLabel } from './copy-label';
import { readHiddenVersions } from './hidden-versions';

const UNDOABLE_KINDS = [
  'label',
  'edit',
  'review',
  'report',
  'verdict',
  'program',
  'link',
] satisfies Changeset['kind'][];

/** A table's first file is what there is to go back to. */
export const isUndoable = ({ kind, version }: Pick<Changeset, 'kind' | 'version'>): boolean =>
  kind === 'import' ? version > 1 : UNDOABLE_KINDS.some((undoable) => undoable === kind);

export async function appendUndo(
  writer: LedgerWriter,
  target: Changeset,
  summary = `Undid: ${target.summary}`,
): Promise<void> {
  await writer.append({ kind: 'undo', undoes: target.version, summary });
  await writer.follow();
}

export async function refuseHidden({ tx }: LedgerWriter, table: TableHead, target: Changeset): Promise<void> {
  if ((await readHiddenVersions(tx, table, [target.version])).size > 0) {
    throw new Refusal('forbidden', 'That change touches a column that is hidden from you.');
  }
}

const RESTORED = 'Restored: ';

/** The ledger only grows, so a label that was replaced comes back as a copy. */
async function restoreLabel(writer: LedgerWriter, tableId: string, version: number): Promise<void> {
  const { labelledRow, replaces, settledColumnIds, summary } = await writer.tx.changeset.findUniqueOrThrow({
    where: { tableId_version: { tableId, version } },
  });
  const copy = await writer.append({
    kind: 'label',
    labelledRow,
    replaces,
    settledColumnIds,
    summary: summary.startsWith(RESTORED) ? summary : RESTORED + summary,
  });
  await copyLabel(writer, copy, version);
}

/** Takes back one changeset and keeps all later work. With no version, it is the actor's latest, short of a file. */
export const undoChangeset = defineUseCase(
  z.object({ tableId: field.id, version: field.index.optional(), idempotencyKey: field.idempotencyKey }),
  async (context, { tableId, version, idempotencyKey }) => {
    const { actor, db } = context;
    // What a job did in its starter's name is not their own.
    const own = { authorId: actor.id, NOT: { kind: 'program' as const } };
    const isOthers =
      version !== undefined && (await db.changeset.count({ where: { tableId, version, ...own } })) === 0;
    const { table, role } = await authorise(context, tableId, isOthers ? 'undoAny' : 'undoOwn');

    if (table.loads.some((load) => load.version === version)) {
      await authorise(context, tableId, table.isReference ? 'writeRules' : 'manage');
      if (table.hiddenColumns.length > 0)
        throw new Refusal('forbidden', 'Only someone who sees every column can undo a file.');
    }

    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const which = version === undefined ? { ...own, kind: { in: UNDOABLE_KINDS } } : { version };
      const target = await writer.tx.changeset.findFirst({
        where: { tableId, ...which, undoneBy: null },
        orderBy: { version: 'desc' },
      });
      if (!target || !isUndoable(target)) throw new Refusal('conflict', 'There is nothing to undo.');
      await refuseHidden(writer, table, target);
      // A review's summary names its pattern, which a program wrote.
      const isWithheld = target.kind === 'review' && mayQuoteHidden(table, target.version);
      await appendUndo(writer, target, isWithheld ? 'Undid a review' : undefined);
      if (target.replaces !== null) await restoreLabel(writer, tableId, target.replaces);
    });
  },
);
