import type { OutsideAgent, Run } from '../../generated/client';
import { ACTIVE } from '../../platform/runs/active';
import type { Services } from '../../platform/services/services';
import { validatesAll } from '../routing/live-jobs';
import { readTask, restartTask, sightHasChanged } from './open-task';
import { tasksOf, timeoutMsOf } from './task-runs';

/** The task in hand, or else the oldest that waits. */
async function takeRun(services: Services, agent: OutsideAgent): Promise<Run | null> {
  const { db } = services;
  const next = await db.run.findFirst({
    where: { ...tasksOf(agent), state: ACTIVE },
    orderBy: [{ startedAt: { sort: 'asc', nulls: 'last' } }, { id: 'asc' }],
    include: { table: true },
  });
  if (!next?.table) return null;
  if (next.state === 'queued') {
    const { version, method, seed } = next.table;
    await db.run.updateMany({
      where: { id: next.id, state: 'queued' },
      data: {
        version,
        method,
        seed,
        state: 'running',
        stage: 'Working',
        attempt: { increment: 1 },
        startedAt: new Date(),
        leaseUntil: new Date(Date.now() + timeoutMsOf(agent)),
      },
    });
  } else if (await sightHasChanged(db, next)) await restartTask(services, next);
  else return next;
  return takeRun(services, agent);
}

/** Asking again gives the same task with the same deadline, so an agent that lost it, or restarted, carries on. */
export async function claimNextTask(services: Services, agent: OutsideAgent) {
  const run = await takeRun(services, agent);
  if (!run) return { task: null };
  const { input, columns } = await readTask(services, run);
  return {
    task: {
      id: run.id,
      work: input.work,
      table: input.table.name,
      columns: columns.map(({ id, position }) => ({ id, name: input.table.columns[position].header })),
      cellCount: columns.reduce((total, { asked }) => asked.reduce((sum, one) => sum + one, total), 0),
      areFlagged: input.work === 'repair' && input.view.areFlagged,
      isValidated: validatesAll(input.job),
      deadline: (run.leaseUntil as Date).toISOString(),
    },
  };
}
