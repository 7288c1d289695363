import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { writeLedger } from '../../ledger/changeset';
import { appendUndo, refuseHidden } from '../../ledger/undo-changeset';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { liveLabels } from './read-labels';

/** Leaves a row with no label and without its corrections, however often it was labelled. */
export const withdrawLabel = defineUseCase(
  z.object({ tableId: field.id, row: field.index, idempotencyKey: field.idempotencyKey }),
  async (context, { tableId, row, idempotencyKey }) => {
    const { table, role } = await authorise(context, tableId, 'label');
    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const label = await writer.tx.changeset.findFirst({
        where: { tableId, labelledRow: row, ...liveLabels() },
      });
      if (!label) throw new Refusal('conflict', `Row ${row + 1} has no label.`);
      await refuseHidden(writer, table, label);
      await appendUndo(writer, label, `Withdrew the label of row ${row + 1}`);
    });
  },
);
