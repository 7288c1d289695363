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
  await tx.job.createMany({
    data: { id, datasetId, name: 'Reports and follow-ups', definition, isStanding: true },
    skipDuplicates: true,
  });
  await tx.jobRun.createMany({
    data: { id, jobId: id, number: 1, starterId: starter.id },
    skipDuplicates: true,
  });
  return id;
}
