import { roleFor } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import type { Prisma, Role } from '../../generated/client';
import { canSee, readRestricted } from '../../platform/table/visibility';
import type { SignedInContext } from '../../platform/use-case';
import { type CellTaskKind, OPEN } from './finish-tasks';

/** The actor's open tasks in running jobs. Routing follows a change of role a moment later, so this checks too. */
export async function myTasks(
  { db, actor }: SignedInContext,
  kind: CellTaskKind,
  knownRoles?: ReadonlyMap<string, Role[]>,
): Promise<Prisma.TaskWhereInput> {
  const roles = knownRoles ?? (await rolesByDataset(db, actor));
  const datasetIds = [...roles].flatMap(([datasetId, held]) => (roleFor(kind, held) ? datasetId : []));
  const hidden = (await readRestricted(db, datasetIds)).filter(
    (column) => !canSee(column, { id: actor.id, roles: roles.get(column.datasetId) ?? [] }),
  );
  return {
    kind,
    assigneeId: actor.id,
    state: OPEN,
    jobRun: { state: 'running', job: { datasetId: { in: datasetIds } } },
    columnId: { notIn: hidden.map(({ id }) => id) },
  };
}
