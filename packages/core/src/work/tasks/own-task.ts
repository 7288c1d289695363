import { authorise, noSuchDataset } from '../../access/authorise';
import { readSeenCells } from '../../ledger/cells';
import { withSubject } from '../../ledger/subject';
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

/** With the task's cells as its holder saw them, less those that they have unticked. */
export async function readTaskCells(
  context: SignedInContext,
  { taskId, basedOn, except }: { taskId: number; basedOn: number; except: readonly number[] },
  kind: CellTaskKind,
) {
  const own = await authoriseOwnTask(context, taskId, kind);
  const [columnId, unticked] = [own.column.id, new Set(except)];
  const addresses = own.task.rows.filter((row) => !unticked.has(row)).map((row) => ({ columnId, row }));
  const seen = await readSeenCells(context, own.table, basedOn, addresses);
  return { ...own, cells: seen.map((cell) => withSubject(cell)) };
}

/** For inside the write: a request that is sent again finds its cells gone, and must still get its first answer. */
export function refuseNoCells(cells: readonly unknown[]): void {
  if (cells.length === 0) throw new Refusal('invalid', 'Tick at least one cell.');
}
