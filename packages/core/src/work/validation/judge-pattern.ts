import { z } from 'zod';
import { generaliseTask, isHeavyDecision, keepSteps } from '../../cleaning/recipe/keep-patterns';
import { nameCell } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { heavyWrite, offload } from '../../platform/runs/heavy-work';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseOwnTask, readTaskCells, refuseNoCells } from '../tasks/own-task';
import { answerFields, appendVerdict, findOverturned } from './append-verdict';

const schema = z.object({
  ...field.write,
  taskId: field.index,
  inspected: z.array(field.index).max(2000),
  except: z.array(field.index).default([]),
  ...answerFields,
});

export const judging = heavyWrite('judge-pattern', async (context, input: z.output<typeof schema>) => {
  const { table, role, column, cells } = await readTaskCells(context, input, 'validate');
  const inspected = new Set(input.inspected);
  const isInspected = ({ row }: { row: number }) => inspected.has(row);
  const unseen = cells.find((cell) => !isInspected(cell));
  if (unseen && column.isProtected) {
    throw new Refusal('invalid', `${nameCell(unseen)} is protected, so it must be looked at.`);
  }
  const dependents = await findOverturned(context, table, cells, input);
  const faultsFound = input.except.filter((row) => inspected.has(row)).length;
  const steps = input.isNewRight ? await generaliseTask(context, table, input, cells) : [];
  return writeLedger(context, { ...input, tableId: table.id, role }, async (writer) => {
    refuseNoCells(cells);
    const judged = { cells, isInspected };
    const changeset = await appendVerdict(writer, context.actor, judged, input, dependents, faultsFound);
    await keepSteps(writer.tx, changeset, steps);
  });
});

/** One verdict on all the cells of a task. Only those that were on screen score anybody. Unticked cells stay open. */
export const judgePattern = defineUseCase(schema, async (context, input) => {
  const { table, task } = await authoriseOwnTask(context, input.taskId, 'validate');
  const isHeavy = isHeavyDecision(table, task.rows.length, input.isNewRight);
  return offload(context, judging, isHeavy, { ...input, actor: context.actor });
});
