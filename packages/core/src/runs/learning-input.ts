import type { Run } from '../generated/client';
import { readLabels } from '../labelling/read-labels';
import { datasetGone } from '../refusal';
import type { Services } from '../services/services';
import { readHead } from '../snapshot/head';

/** What a claimed sampling or cleaning run works from, as of the version that it pinned. */
export async function readLearningInput(services: Services, run: Run) {
  const { tableId, version, method, seed } = run;
  if (tableId === null || version === null || method === null || seed === null) {
    throw new Error('This run has not been claimed on a table');
  }
  const head = await readHead(services.db, tableId);
  if (!head) throw datasetGone();
  const table = { ...head, version };
  return { table, method, seed, labels: await readLabels(services, table) };
}

export type LearningInput = Awaited<ReturnType<typeof readLearningInput>>;
