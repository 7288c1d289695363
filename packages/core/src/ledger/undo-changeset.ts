import { z } from 'zod';
import { authorise } from '../access/authorise';
import type { Changeset } from '../generated/client';
import { Refusal } from '../refusal';
import { defineUseCase, field } from '../use-case';
import { type LedgerWriter, writeLedger } from './changeset';
import { recordCopy, recordUndo } from './record';

export const UNDOABLE_KINDS = ['label', 'edit', 'review'] satisfies Changeset['kind'][];

export async function appendUndo(
  writer: LedgerWriter,
  target: Changeset,
  summary = `Undid: ${target.summary}`,
): Promise<void> {
  await recordUndo(writer.tx, await writer.append({ kind: 'undo', undoes: target.version, summary }));
}

const RESTORED = 'Restored: ';

/** The ledger only grows, so a label that was replaced comes back as a copy. */
async function restoreLabel(writer: LedgerWriter, tableId: string, version: number): Promise<void> {
  const { labelledRow, replaces, settledColumnIds, summary } = await writer.tx.changeset.findUniqueOrThrow({
    where: { tableId_version: { tableId, version } },
  });
  const copy = await writer.append({
    ...{ kind: 'label', labelledRow, replaces, settledColumnIds },
    summary: summary.startsWith(RESTORED) ? summary : RESTORED + summary,
  });
  await recordCopy(writer.tx, copy, version);
}

/** Takes back one changeset and keeps all later work. With no version, it is the actor's latest. */
export const undoChangeset = defineUseCase(
  z.object({ tableId: field.id, version: field.index.optional(), idempotencyKey: field.idempotencyKey }),
  async (context, { tableId, version, idempotencyKey }) => {
    const { actor, db } = context;
    const isOthers =
      version !== undefined &&
      (await db.changeset.count({ where: { tableId, version, authorId: actor.id } })) === 0;
    const { table, role } = await authorise(context, tableId, isOthers ? 'undoAny' : 'undoOwn');

    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const which = version === undefined ? { authorId: actor.id } : { version };
      const target = await writer.tx.changeset.findFirst({
        where: { tableId, ...which, kind: { in: UNDOABLE_KINDS }, undoneBy: null },
        orderBy: { version: 'desc' },
      });
      if (!target) throw new Refusal('conflict', 'There is nothing to undo.');
      await appendUndo(writer, target);
      if (target.replaces !== null) await restoreLabel(writer, tableId, target.replaces);
      await writer.relearn();
    });
  },
);
