import { counted } from '@emend/text/words';
import type { OutsideAgent, Run } from '../../generated/client';
import { ACTIVE } from '../../platform/runs/active';
import { announceFailures } from '../../platform/runs/announce-failures';
import { changeAndReroute } from '../../platform/runs/request-routing';
import type { Services } from '../../platform/services/services';
import { type Ending, tasksOf, timeoutMsOf } from './task-runs';

/** Fails a task, unless it has moved on since it was read, and lets its job go on. */
export async function endTask(services: Services, run: Run, ending: Ending, error: string): Promise<void> {
  const { id, state, attempt } = run;
  await changeAndReroute(services, { tables: { some: { id: run.tableId as string } } }, async (tx) => {
    const failed = await tx.run.updateManyAndReturn({
      where: { id, state, attempt },
      data: { state: 'failed', input: ending, error, finishedAt: new Date() },
    });
    if (ending.how !== 'revoked') await announceFailures(tx, failed);
  });
}

/** Fails the tasks that an agent has not come for or answered in time, and all of them once it has no key. */
export async function endOverdueTasks(services: Services, agent: OutsideAgent): Promise<void> {
  const open = await services.db.run.findMany({ where: { ...tasksOf(agent), state: ACTIVE } });
  if (agent.keyHash === null) {
    for (const run of open) await endTask(services, run, { how: 'revoked' }, 'Its key was revoked.');
    return;
  }
  const timeOut = (run: Run, verb: string) => {
    const error = `It did not ${verb} its task within ${counted(agent.timeoutMinutes, 'minute')}.`;
    return endTask(services, run, { how: 'timedOut' }, error);
  };
  const inHand = open.filter(({ state }) => state === 'running');
  for (const run of inHand) if (Number(run.leaseUntil) <= Date.now()) await timeOut(run, 'answer');

  // It has one task at a time, so the clock of the others starts only when it is free.
  const since = new Date(Date.now() - timeoutMsOf(agent));
  const waiting = open.filter(({ createdAt }) => createdAt <= since);
  if (inHand.length > 0 || waiting.length === 0) return;
  const lately = { ...tasksOf(agent), startedAt: { not: null }, finishedAt: { gt: since } };
  if ((await services.db.run.count({ where: lately })) > 0) return;
  for (const run of waiting) await timeOut(run, 'come for');
}

export async function sweepOutsideTasks(services: Services): Promise<void> {
  const open = { runs: { some: { kind: 'outside' as const, state: ACTIVE } } };
  const agents = await services.db.outsideAgent.findMany({ where: { dataset: { tables: { some: open } } } });
  for (const agent of agents) await endOverdueTasks(services, agent);
}
