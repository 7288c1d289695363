import type { Run } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { datasetGone } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { atVersion, readHead, type TableHead } from '../../platform/table/head';
import { readLabels } from '../labelling/read-labels';

/** A claimed run's table, with the version, method and seed that the run pinned. */
export async function readRunTable(
  { db }: Services,
  { tableId, version, method, seed }: Run,
): Promise<TableHead> {
  if (tableId === null || version === null || method === null || seed === null) {
    throw new Error('This run has not been claimed on a table');
  }
  const head = await readHead(db, tableId);
  if (!head) throw datasetGone();
  return { ...atVersion(head, version), method, seed };
}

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
