import type { Services } from '../../platform/services/services';
import { readHeads } from '../../platform/table/head';
import type { DatasetState } from './find-needs';
import { readCancelledJobIds, readLiveJobs } from './live-jobs';
import { readRoster } from './roster';

export async function readDatasetState(services: Services, datasetId: string): Promise<DatasetState> {
  // The jobs first, or a program's run could show as ended while the tables lack its answer.
  const jobs = await readLiveJobs(services, datasetId);
  const cancelledJobIds = await readCancelledJobIds(services, datasetId);
  const tables = await readHeads(services, datasetId);
  return { datasetId, jobs, cancelledJobIds, tables, roster: await readRoster(services, datasetId, tables) };
}
