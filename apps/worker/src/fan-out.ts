import { setTimeout } from 'node:timers/promises';
import type { Services } from '@emend/core';
import {
  checkColumnRuns,
  joinColumnRuns,
  type LearningInput,
  type Run,
  startColumnRuns,
} from '@emend/core/worker';
import type { Watch } from '@emend/engine';
import type { ColumnFindings } from '@emend/table';

/** Below this, a column takes less time to clean than to hand over. */
export const FAN_OUT_ROWS = 50_000;
const CHECK_EVERY_MS = 200;
/** Of the progress bar. The rest is for storing the findings. */
const COLUMNS_SHARE = 0.95;

export const shouldFanOut = ({ table, method }: LearningInput, minRows: number): boolean =>
  method === 'raha-baran' && table.rowCount >= minRows && table.columns.length > 1;

/**
 * Has each column cleaned by a run of its own, and gathers the findings. Those runs have their own queue, and the
 * parent only waits, so it never holds what they need.
 */
export async function fanOut(
  services: Services,
  run: Run,
  { table }: LearningInput,
  { signal, onProgress }: Required<Watch>,
): Promise<ColumnFindings[]> {
  await startColumnRuns(services, run, table);
  for (;;) {
    const { isDone, fraction } = await checkColumnRuns(services, run);
    // It names and counts no columns, as some may be hidden from whoever is watching.
    onProgress({ stage: 'Cleaning each column', fraction: COLUMNS_SHARE * fraction });
    if (isDone) return joinColumnRuns(services, run, table);
    await setTimeout(CHECK_EVERY_MS, undefined, { signal });
  }
}
