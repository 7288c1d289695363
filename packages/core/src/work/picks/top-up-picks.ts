import type { Pick } from '../../generated/client';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import type { DueProgram } from '../routing/due-programs';
import type { DatasetState, Need } from '../routing/find-needs';
import { columnsOfJob } from '../routing/live-jobs';
import { choosePicks } from './choose-picks';

/** Enough that a validator need not wait, and few enough that most are chosen knowing the verdicts so far. */
const PICKS_OPEN = 3;

/** The next cells of each job that samples, once its programs have done their part. */
export async function topUpPicks(
  services: Services,
  dataset: DatasetState,
  needs: readonly Need[],
  due: readonly DueProgram[],
): Promise<Pick[]> {
  const picks: Pick[][] = [];
  for (const job of dataset.jobs.filter(({ sampling, state }) => sampling && state === 'running')) {
    if (job.mayBeDone) continue;
    const own = needs.filter((need) => need.job === job);
    if (due.some((program) => program.job === job) || own.some(({ step }) => step === 'apply')) continue;
    const places = await Promise.all(
      dataset.tables.flatMap((table) =>
        columnsOfJob(job, table).map(async (column) => ({
          table,
          column,
          snapshot: await readColumn(services, table, column.id),
        })),
      ),
    );
    const openCount = own.filter(({ column, row }) => job.picks.get(column.id)?.has(row)).length;
    picks.push(await choosePicks(services, dataset, job, places, PICKS_OPEN - openCount));
  }
  return picks.flat();
}
