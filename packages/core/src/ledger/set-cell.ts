import { z } from 'zod';
import { authorise } from '../access/authorise';
import { defineUseCase, field } from '../platform/use-case';
import { nameCell, pastOtherSteps, readSeenCells, refuseConflicts } from './cells';
import { writeLedger } from './changeset';
import { decide } from './decide';
import { stateAt } from './snapshot/column-snapshot';

/** A curator gives a cell's right value. That confirms the cell if it is the value there, and repairs it if not. */
export const setCell = defineUseCase(
  z.object({ ...field.write, ...field.cell, value: field.value, note: field.note }),
  async (context, input) => {
    const { value, note } = input;
    const { table, role } = await authorise(context, input.tableId, 'repair');
    const [cell] = await readSeenCells(context, table, input.basedOn, [input]);
    const verb = value === stateAt(cell.snapshot, cell.row).value ? 'Confirmed' : 'Edited';
    const basedOn = await pastOtherSteps(context, table, input.basedOn, [cell]);

    return writeLedger(context, { ...input, role, basedOn }, async (writer) => {
      const claims = [{ ...cell, rightValue: value }];
      await refuseConflicts(writer, claims);
      const summary = `${verb} ${nameCell(cell)}`;
      await decide(writer, { kind: 'edit', summary, note }, { claims }, 'typed');
    });
  },
);
