import { counted } from '@emend/text/words';
import { z } from 'zod';
import { generaliseTask, keepSteps } from '../../cleaning/recipe/keep-patterns';
import { readSeenCells, refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { decide, lookAt } from '../../ledger/decide';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseOwnTask, cellsOfTask, refuseNoCells } from './own-task';

/** A curator's last word on a program's pattern: its new values, or the old ones. Unticked cells stay open. */
export const repairPattern = defineUseCase(
  z.object({
    ...field.write,
    taskId: field.index,
    take: z.enum(['new', 'old']),
    except: z.array(field.index).default([]),
  }),
  async (context, input) => {
    const { task, table, role, column } = await authoriseOwnTask(context, input.taskId, 'repair');
    const cells = await readSeenCells(
      context,
      table,
      input.basedOn,
      cellsOfTask(task, column.id, input.except),
    );
    const claims = cells.flatMap((cell) => {
      const { oldValue, newValues } = subjectOf(cell.snapshot, cell.row, stateAt(cell.snapshot, cell.row));
      if (newValues.length !== 1) return [];
      return { ...cell, rightValue: input.take === 'new' ? newValues[0] : oldValue };
    });
    const steps = input.take === 'new' ? await generaliseTask(context, table, input, claims) : [];
    return writeLedger(context, { ...input, tableId: table.id, role }, async (writer) => {
      refuseNoCells(cells);
      if (column.isProtected && claims.length > 1) {
        throw new Refusal('invalid', `${column.title} is protected, so take its repairs one at a time.`);
      }
      if (claims.length === 0) throw new Refusal('conflict', 'These cells have no repair to take or refuse.');
      await refuseConflicts(writer, claims);
      const verb = input.take === 'new' ? 'Accepted' : 'Refused';
      const summary = `${verb} ${counted(claims.length, 'repair')} in ${column.title}`;
      const changeset = await decide(writer, { kind: 'edit', summary }, { claims }, lookAt(claims));
      await keepSteps(writer.tx, changeset, steps);
    });
  },
);
