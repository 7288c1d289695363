import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { checkRow, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';

/** On a cell, or on a task. One on a task of a single cell stays with the cell too. */
export const addComment = defineUseCase(
  z.object({
    tableId: field.id,
    on: z.union([z.object({ taskId: field.index }), z.object(field.cell)]),
    text: field.text.min(1, 'Write a comment first.'),
  }),
  async (context, { tableId, on, text }) => {
    const { db, actor } = context;
    const { table } = await authorise(context, tableId, 'comment');
    let place: { columnId: number; row?: number; taskId?: number };
    if ('taskId' in on) {
      const task = await db.task.findFirst({ where: { id: on.taskId, tableId } });
      if (!task?.columnId) throw new Refusal('notFound', 'This table has no such task.');
      place = { ...on, columnId: task.columnId, row: task.rows.length === 1 ? task.row : undefined };
    } else {
      checkRow(table, on.row);
      place = on;
    }
    columnOf(table, place.columnId);
    await db.comment.create({ data: { ...place, text, authorId: actor.id } });
  },
);
