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
  { knownRoles, jobId }: { knownRoles?: ReadonlyMap<string, Role[]>; jobId?: string } = {},
): Promise<Prisma.TaskWhereInput> {
  const roles = knownRoles ?? (await rolesByDataset(db, actor));
  const datasetIds = [...roles].flatMap(([datasetId, held]) => (roleFor(kind, held) ? datasetId : []));
  const hidden = (await readRestricted(db, datasetIds)).filter(
    (column) => !canSee(column, { id: actor.id, roles: roles.get(column.datasetId) ?? [] }),
  );
  // Apart, as a join would have Postgres read every task to find the first.
  const runs = await db.jobRun.findMany({
    where: { jobId, state: 'running', job: { datasetId: { in: datasetIds } } },
    select: { id: true },
  });
  return {
    kind,
    assigneeId: actor.id,
    state: OPEN,
    jobRunId: { in: runs.map(({ id }) => id) },
    columnId: { notIn: hidden.map(({ id }) => id) },
  };
}
