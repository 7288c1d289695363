import { programIdOf } from '../../cleaning/factors/outside-program';
import type { OutsideAgent, Prisma, Run } from '../../generated/client';

// To an outside agent, a run of its own is a task.

export const tasksOf = (agent: OutsideAgent) =>
  ({
    kind: 'outside',
    program: programIdOf(agent),
    table: { datasetId: agent.datasetId },
  }) satisfies Prisma.RunWhereInput;

export const timeoutMsOf = ({ timeoutMinutes }: OutsideAgent): number => 60_000 * timeoutMinutes;

/** Stored in the run's `input`. The digest is of what the agent sent, by which a retry is known. */
export type Ending = { how: 'timedOut' | 'revoked' } | { how: 'answered' | 'failed'; digest: string };

export const endingOf = (run: Run) => run.input as Ending | null;
