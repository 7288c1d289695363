import type { Run } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { readRunTable } from '../../platform/runs/run-table';
import type { Services } from '../../platform/services/services';
import { readLabels } from '../labelling/read-labels';

/** What a claimed sampling or cleaning run works from. */
export async function readLearningInput(services: Services, run: Run) {
  const table = await readRunTable(services, run);
  const { mask: present } = await readPresentRows(services, table);
  return {
    table,
    present,
    method: table.method,
    seed: table.seed,
    labels: await readLabels(services, table),
  };
}

export type LearningInput = Awaited<ReturnType<typeof readLearningInput>>;
