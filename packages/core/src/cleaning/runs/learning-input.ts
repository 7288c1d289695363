import type { LabelledRow } from '@emend/table';
import type { Run } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { readRunTable } from '../../platform/runs/run-table';
import type { Services } from '../../platform/services/services';
import { readLabels } from '../labelling/read-labels';

/** What a claimed sampling or cleaning run works on. */
export async function readLearningTable(services: Services, run: Run) {
  const table = await readRunTable(services, run);
  const { mask: present } = await readPresentRows(services, table);
  return { table, present, method: table.method, seed: table.seed };
}

export type LearningTable = Awaited<ReturnType<typeof readLearningTable>>;

export interface LearningInput extends LearningTable {
  readonly labels: LabelledRow[];
}

/** With the labels, for which every column must be read. */
export async function readLearningInput(services: Services, run: Run): Promise<LearningInput> {
  const read = await readLearningTable(services, run);
  return { ...read, labels: await readLabels(services, read.table) };
}
