import { counted } from '@emend/text/words';
import { z } from 'zod';
import { generaliseTask, isHeavyDecision, keepSteps } from '../../cleaning/recipe/keep-patterns';
import { refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { decide, lookAt } from '../../ledger/decide';
import { Refusal } from '../../platform/refusal';
import { heavyWrite, offload } from '../../platform/runs/heavy-work';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseOwnTask, readTaskCells, refuseNoCells } from './own-task';

const schema = z.object({
  ...field.write,
  taskId: field.index,
  take: z.enum(['new', 'old']),
  except: z.array(field.index).default([]),
});

export const repairing = heavyWrite('repair-pattern', async (context, input: z.output<typeof schema>) => {
  const { table, role, column, cells } = await readTaskCells(context, input, 'repair');
  const repaired = cells.filter(({ subject }) => subject.newValues.length === 1);
  const claims = repaired.map(({ snapshot, row, subject }) => ({
    column,
    snapshot,
    row,
    rightValue: input.take === 'new' ? subject.newValues[0] : subject.oldValue,
  }));
  const steps = input.take === 'new' ? await generaliseTask(context, table, input, repaired) : [];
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
});

/** A curator's last word on a program's pattern: its new values, or the old ones. Unticked cells stay open. */
export const repairPattern = defineUseCase(schema, async (context, input) => {
  const { table, task } = await authoriseOwnTask(context, input.taskId, 'repair');
  const isHeavy = isHeavyDecision(table, task.rows.length, input.take === 'new');
  return offload(context, repairing, isHeavy, { ...input, actor: context.actor });
});
