import { z } from 'zod';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { Refusal } from '../../platform/refusal';
import { fillPage, limitField } from '../../platform/requests/page';
import { defineUseCase, field } from '../../platform/use-case';
import { OPEN } from './finish-tasks';
import { authoriseOwnTask } from './own-task';

/** What there is to repair or judge in each open cell of one of the actor's tasks, by row. */
export const listTaskCells = defineUseCase(
  z.object({ taskId: field.index, fromRow: field.index.default(0), limit: limitField }),
  async (context, { taskId, fromRow, limit }) => {
    const { task, table, column } = await authoriseOwnTask(context, taskId);
    if (!OPEN.in.some((state) => state === task.state)) throw new Refusal('conflict', 'This task has ended.');
    const snapshot = await readColumn(context, table, column.id);
    const rows = task.rows.filter((row) => row >= fromRow).sort((a, b) => a - b);
    const page = fillPage(rows, limit, (row) => {
      const { oldValue, newValues } = subjectOf(snapshot, row, stateAt(snapshot, row));
      return { item: { row, columnId: column.id, oldValue, newValues }, values: [oldValue, ...newValues] };
    });
    return { tableId: table.id, version: table.version, ...page };
  },
);
