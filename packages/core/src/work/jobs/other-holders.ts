import { groupBy } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import type { LiveJob } from '../routing/live-jobs';
import { OPEN } from '../tasks/finish-tasks';

/** The other jobs that have open tasks on this run's cells. A cell is in one task of a kind, however many jobs want it. */
export async function readOtherHolders(db: Transaction, { id, cells }: LiveJob) {
  const tasks = await db.task.findMany({
    where: {
      columnId: { in: [...cells.keys()] },
      state: OPEN,
      jobRun: { id: { not: id }, state: 'running' },
    },
    select: { columnId: true, rows: true, jobRunId: true },
  });
  const held = groupBy(
    tasks.flatMap(({ columnId, rows, jobRunId }) =>
      rows.filter((row) => cells.get(columnId as number)?.[row]).map(() => jobRunId as string),
    ),
    (jobRunId) => jobRunId,
  );
  const runs = await db.jobRun.findMany({
    where: { id: { in: [...held.keys()] } },
    orderBy: { id: 'asc' },
    include: { job: true },
  });
  return runs.map((run) => ({
    id: run.job.id,
    name: run.job.name,
    cellCount: held.get(run.id)?.length ?? 0,
  }));
}
