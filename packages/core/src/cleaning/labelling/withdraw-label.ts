import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { roleFor } from '../../access/permissions';
import type { Changeset } from '../../generated/client';
import { type LedgerWriter, writeLedger } from '../../ledger/changeset';
import { readChangeset, readLabel, retract } from '../../ledger/retract';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';

/** The newest label by somebody else that this one, or its author's before it, took the place of. */
async function findOthersLabel(
  writer: LedgerWriter,
  { replaces, authorId }: Changeset,
): Promise<number | null> {
  const earlier = replaces === null ? null : await readChangeset(writer, replaces);
  return earlier && (earlier.authorId === authorId ? findOthersLabel(writer, earlier) : earlier.version);
}

/** Leaves a row with no label and without its corrections. Only an admin can do that to somebody else's. */
export const withdrawLabel = defineUseCase(
  z.object({ tableId: field.id, row: field.index, idempotencyKey: field.idempotencyKey }),
  async (context, { tableId, row, idempotencyKey }) => {
    const { table, role, roles } = await authorise(context, tableId, 'label');
    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const label = await readLabel(writer, row);
      if (!label) throw new Refusal('conflict', `Row ${row + 1} has no label.`);
      const restores = roleFor('undoAny', roles) ? null : await findOthersLabel(writer, label);
      const summary = `Withdrew the label of row ${row + 1}`;
      await retract(writer, { table, roles }, { version: label.version, summary, restores });
    });
  },
);
