import { authorise, noSuchDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { columnOf } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import type { CellTaskKind } from './finish-tasks';

/** A task on cells, which must be in the actor's hands, on a column that they can see. */
export async function authoriseOwnTask(context: SignedInContext, taskId: number, only?: CellTaskKind) {
  const task = await context.db.task.findUnique({ where: { id: taskId } });
  if (!task || task.columnId === null) throw noSuchDataset();
  const kind = task.kind as CellTaskKind;
  const { table, role } = await authorise(context, task.tableId, only ?? kind);
  if (only && kind !== only) throw new Refusal('invalid', `This is not a task to ${only}.`);
  if (task.assigneeId !== context.actor.id) throw new Refusal('conflict', 'This task is no longer yours.');
  return { task: { ...task, kind }, table, role, column: columnOf(table, task.columnId) };
}

/** The task's cells, less those that its holder has unticked. */
export function cellsOfTask(task: { rows: number[] }, columnId: number, except: readonly number[]) {
  const unticked = new Set(except);
  return task.rows.filter((row) => !unticked.has(row)).map((row) => ({ columnId, row }));
}

/** For inside the write: a request that is sent again finds its cells gone, and must still get its first answer. */
export function refuseNoCells(cells: readonly unknown[]): void {
  if (cells.length === 0) throw new Refusal('invalid', 'Tick at least one cell.');
}
