import { ACTIVE } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import { OPEN } from '../tasks/finish-tasks';

/** Ends these runs of jobs. Their tasks go for good; what was done stays. */
export async function cancelJobRuns(tx: Transaction, ids: string[], endNote?: string): Promise<void> {
  const [jobRunId, endedAt] = [{ in: ids }, new Date()];
  await tx.jobRun.updateMany({ where: { id: jobRunId }, data: { state: 'cancelled', endedAt, endNote } });
  await tx.run.updateMany({
    where: { jobRunId, state: ACTIVE },
    data: { state: 'cancelled', finishedAt: endedAt },
  });
  await tx.task.updateMany({
    where: { jobRunId, state: OPEN },
    data: { state: 'dropped', closedAt: endedAt },
  });
}
