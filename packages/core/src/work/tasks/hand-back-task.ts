import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { OPEN } from './finish-tasks';
import { authoriseOwnTask } from './own-task';

/** The task goes to the next best person, with the note as a comment, and never to the actor again. */
export const handBackTask = defineUseCase(
  z.object({ taskId: field.index, note: field.note }),
  async (context, { taskId, note }) => {
    const { actor } = context;
    const { task, table, column } = await authoriseOwnTask(context, taskId);
    await changeAndReroute(context, { id: table.datasetId }, async (tx) => {
      const { count } = await tx.task.updateMany({
        where: { id: taskId, assigneeId: actor.id, state: OPEN },
        data: {
          state: 'queued',
          assigneeId: null,
          claimedUntil: null,
          isByHand: false,
          cost: 0,
          declinedBy: { push: actor.id },
          reason: `Handed back by ${actor.name}.`,
        },
      });
      if (count === 0) throw new Refusal('conflict', 'This task is no longer yours.');
      if (!note) return;
      const row = task.rows.length === 1 ? task.row : undefined;
      await tx.comment.create({ data: { taskId, columnId: column.id, row, authorId: actor.id, text: note } });
    });
  },
);
