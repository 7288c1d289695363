import type { Run } from '../generated/client';
import { readLabels } from '../labelling/read-labels';
import type { Services } from '../services/services';
import { readHead } from '../snapshot/head';

/** What a claimed sampling or cleaning run works from, as of the version that it pinned. */
export async function readLearningInput(services: Services, run: Run) {
  const { tableId, version, method, seed } = run;
  const head = tableId === null ? null : await readHead(services.db, tableId);
  if (!head || version === null || method === null || seed === null) throw new Error('This run has no table');
  const table = { ...head, version };
  return { table, method, seed, labels: await readLabels(services, table) };
}

export type LearningInput = Awaited<ReturnType<typeof readLearningInput>>;
