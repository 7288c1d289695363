import { canSee, roleFor } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import type { Prisma } from '../../generated/client';
import type { SignedInContext } from '../../platform/use-case';
import { type CellTaskKind, OPEN } from './finish-tasks';

/** The actor's open tasks in running jobs. Routing follows a change of role a moment later, so this checks too. */
export async function myTasks(
  { db, actor }: SignedInContext,
  kind: CellTaskKind,
): Promise<Prisma.TaskWhereInput> {
  const roles = await rolesByDataset(db, actor);
  const datasetIds = [...roles].flatMap(([datasetId, held]) => (roleFor(kind, held) ? datasetId : []));
  const restricted = await db.column.findMany({
    where: { table: { datasetId: { in: datasetIds } }, hiddenFrom: { isEmpty: false } },
    include: { table: true },
  });
  const hidden = restricted.filter((column) => !canSee(column, roles.get(column.table.datasetId) ?? []));
  return {
    kind,
    assigneeId: actor.id,
    state: OPEN,
    jobRun: { state: 'running', job: { datasetId: { in: datasetIds } } },
    columnId: { notIn: hidden.map(({ id }) => id) },
  };
}
