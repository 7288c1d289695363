import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { appendClaims } from '../../ledger/cell-claims';
import { readSeenCells, refuseConflicts } from '../../ledger/cells';
import { findAnswer, writeLedger } from '../../ledger/changeset';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { readRowsSeen, seenViewFields } from './rows-seen';

/** A curator says that one column's cells in a view are fine as they are. */
export const confirmView = defineUseCase(
  z.object({ ...field.write, ...seenViewFields, columnId: field.index, note: field.note }),
  async (context, input) => {
    const { actor } = context;
    const { columnId, note } = input;
    const { table, role } = await authorise(context, input.tableId, 'repair');
    // The first answer may have been lost, and its write has changed the view.
    const earlier = await findAnswer(context.db, context.actor.id, input);
    if (earlier) return earlier;
    const addresses = (await readRowsSeen(context, table, input)).map((row) => ({ columnId, row }));
    const claims = (await readSeenCells(context, table, input.basedOn, addresses)).flatMap((cell) => {
      const { value, verdict, flags } = stateAt(cell.snapshot, cell.row);
      return verdict === 'right' && flags.length === 0 ? [] : { ...cell, rightValue: value };
    });
    if (claims.length === 0) throw new Refusal('conflict', 'These cells have been confirmed already.');

    return writeLedger(context, { ...input, role }, async (writer) => {
      await refuseConflicts(writer, claims, ['rejected', 'proposed']);
      const jobRunIds = await writer.followers.finishTasks(writer, 'repair', claims);
      const summary = `Confirmed ${counted(claims.length, 'cell')} of ${claims[0].column.title}`;
      await appendClaims(writer, { kind: 'edit', summary, note, jobRunIds }, actor, claims);
    });
  },
);
