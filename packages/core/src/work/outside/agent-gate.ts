import { type Gate, sha256 } from '../../access/api-keys/keys';
import type { OutsideAgent } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { endOverdueTasks } from './end-tasks';

export const agentGate: Gate<{ services: Services; agent: OutsideAgent }> = {
  scheme: 'agentKey',
  async admit(services, key) {
    const [agent] = await services.db.outsideAgent.updateManyAndReturn({
      where: { keyHash: sha256(key) },
      data: { seenAt: new Date() },
    });
    if (!agent) {
      throw new Refusal('unauthenticated', 'This key is not known. It may have been replaced or revoked.');
    }
    // Here as well as in the workers' sweep, so that a deadline is exact.
    await endOverdueTasks(services, agent);
    return { callerId: agent.id, caller: { services, agent } };
  },
};
