import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readSeenCells, refuseConflicts } from '../../ledger/cells';
import { findAnswer, writeLedger } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { readRowsSeen, seenViewFields } from './rows-seen';

/** A curator says that one column's cells in a view are fine as they are. */
export const confirmView = defineUseCase(
  z.object({ ...field.write, ...seenViewFields, columnId: field.index, note: field.note }),
  async (context, input) => {
    const { columnId, note } = input;
    const { table, role } = await authorise(context, input.tableId, 'repair');
    // The first answer may have been lost, and its write has changed the view.
    const earlier = await findAnswer(context.db, context.actor.id, input);
    if (earlier) return earlier;
    const addresses = (await readRowsSeen(context, table, input)).map((row) => ({ columnId, row }));
    const claims = (await readSeenCells(context, table, input.basedOn, addresses)).flatMap((cell) => {
      const { value, vouch, flags } = stateAt(cell.snapshot, cell.row);
      return vouch && flags.length === 0 ? [] : { ...cell, rightValue: value };
    });
    if (claims.length === 0) throw new Refusal('conflict', 'These cells have been confirmed already.');

    return writeLedger(context, { ...input, role }, async (writer) => {
      await refuseConflicts(writer, claims, ['rejected', 'proposed']);
      const summary = `Confirmed ${counted(claims.length, 'cell')} of ${claims[0].column.title}`;
      // This is about the values themselves, so it would be no use if detectors flagged them again.
      await decide(writer, { kind: 'edit', summary, note }, { claims }, 'saw');
    });
  },
);
