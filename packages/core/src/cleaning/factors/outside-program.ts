import type { OutsideAgent } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { Program, ProgramWork } from './programs';

const PREFIX = 'outside:';

/** What jobs, runs and factors know the agent by. */
export const programIdOf = ({ id }: Pick<OutsideAgent, 'id'>): string => PREFIX + id;

export const isOutside = (programId: string): boolean => programId.startsWith(PREFIX);

/** One whose key is revoked keeps its name in earlier jobs, but can be given no new one. */
export async function readOutsidePrograms(db: Transaction, datasetId: string): Promise<Program[]> {
  const agents = await db.outsideAgent.findMany({ where: { datasetId }, orderBy: { id: 'asc' } });
  return agents.map((agent) => ({
    id: programIdOf(agent),
    name: agent.name,
    description: 'An outside agent. It is not shown hidden columns.',
    does: agent.keyHash === null ? [] : (agent.does as ProgramWork[]),
  }));
}
