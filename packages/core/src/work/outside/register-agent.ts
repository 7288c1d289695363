import { z } from 'zod';
import { newKey } from '../../access/api-keys/keys';
import { authoriseDataset } from '../../access/authorise';
import { programIdOf } from '../../cleaning/factors/outside-program';
import { readPrograms } from '../../cleaning/factors/read-programs';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';

const MAX_TIMEOUT_MINUTES = 7 * 24 * 60;
const TIMEOUT_RANGE = 'The timeout is a whole number of minutes, from 1 to 10,080 (a week).';

/** The key is in this answer and nowhere else. */
export const registerAgent = defineUseCase(
  z.object({
    datasetId: field.id,
    name: field.name,
    does: z.array(z.enum(['detect', 'repair'])).min(1, 'An agent finds errors, repairs them or does both.'),
    timeoutMinutes: z.int(TIMEOUT_RANGE).min(1, TIMEOUT_RANGE).max(MAX_TIMEOUT_MINUTES, TIMEOUT_RANGE),
  }),
  async (context, { datasetId, name, does, timeoutMinutes }) => {
    await authoriseDataset(context, datasetId, 'manage');
    // The history knows a program by its name alone.
    const programs = await readPrograms(context.db, datasetId);
    if (programs.some((program) => program.name.toLowerCase() === name.toLowerCase())) {
      throw new Refusal('conflict', `This dataset already has a program called “${name}”.`);
    }
    const { key, keyHash } = newKey('agent');
    const agent = await context.db.outsideAgent.create({
      data: { datasetId, name, does: [...new Set(does)].sort(), timeoutMinutes, keyHash },
    });
    return { agentId: agent.id, programId: programIdOf(agent), key };
  },
);
