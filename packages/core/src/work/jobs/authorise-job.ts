import { authoriseDataset, noSuchDataset } from '../../access/authorise';
import type { SignedInContext } from '../../platform/use-case';

export async function authoriseJob(context: SignedInContext, jobId: string, action: 'oversee' | 'manage') {
  const job = await context.db.job.findUnique({ where: { id: jobId } });
  if (!job) throw noSuchDataset();
  return { job, ...(await authoriseDataset(context, job.datasetId, action)) };
}
