import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import type { ProgramWork } from '../../cleaning/factors/programs';
import type { OutsideAgent, Run } from '../../generated/client';
import { ACTIVE } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field } from '../../platform/use-case';
import { endingOf, tasksOf } from './task-runs';

type AgentState = 'revoked' | 'working' | 'timedOut' | 'failed' | 'idle' | 'neverSeen';

function stateOf(agent: OutsideAgent, isWorking: boolean, last: Run | null): AgentState {
  if (agent.keyHash === null) return 'revoked';
  if (isWorking) return 'working';
  const how = last && endingOf(last)?.how;
  if (how === 'timedOut' || how === 'failed') return how;
  return agent.seenAt ? 'idle' : 'neverSeen';
}

async function describeAgent(db: Transaction, agent: OutsideAgent) {
  const include = { jobRun: { include: { job: true } } };
  const [open, last] = await Promise.all([
    db.run.findMany({ where: { ...tasksOf(agent), state: ACTIVE }, include }),
    db.run.findFirst({
      where: { ...tasksOf(agent), state: { in: ['succeeded', 'failed'] } },
      orderBy: { finishedAt: 'desc' },
      include,
    }),
  ]);
  const inHand = open.find(({ state }) => state === 'running');
  const state = stateOf(agent, inHand !== undefined, last);
  const trouble = state === 'timedOut' || state === 'failed' ? last : null;
  const job = (inHand ?? trouble)?.jobRun?.job;
  return {
    id: agent.id,
    name: agent.name,
    timeoutMinutes: agent.timeoutMinutes,
    does: agent.does as ProgramWork[],
    state,
    seenAt: agent.seenAt?.toISOString() ?? null,
    error: trouble?.error ?? null,
    /** The one that it is working on, or that it failed. */
    job: job ? { id: job.id, name: job.name } : null,
    waitingCount: open.filter((run) => run !== inHand).length,
  };
}

/** A dataset's outside agents, and how each is doing. A failure shows until the agent next has a task. */
export const listAgents = defineUseCase(z.object({ datasetId: field.id }), async (context, { datasetId }) => {
  await authoriseDataset(context, datasetId, 'manage');
  const agents = await context.db.outsideAgent.findMany({ where: { datasetId }, orderBy: { id: 'asc' } });
  return Promise.all(agents.map((agent) => describeAgent(context.db, agent)));
});
