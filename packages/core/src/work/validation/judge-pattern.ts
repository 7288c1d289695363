import { z } from 'zod';
import { generaliseTask, keepSteps } from '../../cleaning/recipe/keep-patterns';
import { nameCell, readSeenCells } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseOwnTask, cellsOfTask, refuseNoCells } from '../tasks/own-task';
import { answerFields, appendVerdict, findOverturned } from './append-verdict';

/** One verdict on all the cells of a task. Only those that were on screen score anybody. Unticked cells stay open. */
export const judgePattern = defineUseCase(
  z.object({
    ...field.write,
    taskId: field.index,
    inspected: z.array(field.index).max(2000),
    except: z.array(field.index).default([]),
    ...answerFields,
  }),
  async (context, input) => {
    const { task, table, role, column } = await authoriseOwnTask(context, input.taskId, 'validate');
    const seen = await readSeenCells(
      context,
      table,
      input.basedOn,
      cellsOfTask(task, column.id, input.except),
    );
    const inspected = new Set(input.inspected);
    const cells = seen.map((cell) => ({ ...cell, isInspected: inspected.has(cell.row) }));
    const unseen = cells.find(({ isInspected }) => !isInspected);
    if (unseen && column.isProtected) {
      throw new Refusal('invalid', `${nameCell(unseen)} is protected, so it must be looked at.`);
    }
    const dependents = await findOverturned(context, table, cells, input);
    const faultsFound = input.except.filter((row) => inspected.has(row)).length;
    const steps = input.isNewRight ? await generaliseTask(context, table, input, cells) : [];
    return writeLedger(context, { ...input, tableId: table.id, role }, async (writer) => {
      refuseNoCells(cells);
      const changeset = await appendVerdict(writer, context.actor, cells, input, dependents, faultsFound);
      await keepSteps(writer.tx, changeset, steps);
    });
  },
);
