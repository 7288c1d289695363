import type { Transaction } from '../../platform/services/database';
import type { Actor } from '../../platform/use-case';
import { ANYONE, definitionSchema } from './definition';

/**
 * ⟨*, *, *, *⟩ for whatever no other job takes: reports, repairs that were sent back, and repairs in protected
 * columns. It starts when first needed, so that someone who works alone never meets it. It and its one run have
 * the dataset's id, which is what keeps two writers from starting two.
 */
export async function startStandingJob(tx: Transaction, datasetId: string, starter: Actor): Promise<string> {
  const id = datasetId;
  const definition = definitionSchema.parse({
    cells: [],
    detectors: ANYONE,
    repairers: ANYONE,
    validators: ANYONE,
  });
  await tx.$executeRaw`
    WITH job AS (
      INSERT INTO "Job" (id, "datasetId", name, definition, "isStanding", "createdAt")
      VALUES (${id}::uuid, ${id}::uuid, 'Reports and follow-ups', ${JSON.stringify(definition)}::text::jsonb, true, ${new Date()})
      ON CONFLICT DO NOTHING RETURNING id, "createdAt")
    INSERT INTO "JobRun" (id, "jobId", number, "starterId", "startedAt") SELECT id, id, 1, ${starter.id}, "createdAt" FROM job`;
  return id;
}
