import { refuseRelinking } from './cleaning/duplicates/refuse-relinking';
import { requestMatches } from './cleaning/duplicates/request-matches';
import { shareValues } from './cleaning/duplicates/share-values';
import { withdrawShares } from './cleaning/duplicates/withdraw-shares';
import { relearn } from './cleaning/findings/relearn';
import { announceChangesets } from './ledger/announce-changesets';
import type { Followers, LedgerWriter } from './ledger/changeset';
import { requestPass } from './platform/runs/request-routing';
import { rescoreChangeset } from './trust/scores/rescore';
import { reopenJobs } from './work/jobs/reopen-jobs';
import { namesColumns } from './work/reload/names-columns';
import { checkRetraction } from './work/steps/check-retraction';
import { followLayouts } from './work/steps/follow-layouts';
import { withdrawCarried } from './work/steps/withdraw-carried';
import { finishTasks, recountTasks } from './work/tasks/finish-tasks';

/** Any write may bear on a job. The workers know of a pass that is waiting. */
async function reroute({ tx, datasetId, runs }: LedgerWriter): Promise<void> {
  for (const { run, isNew } of await requestPass(tx, datasetId)) if (isNew) runs.push(run);
}

/** Everything that follows from a write to the ledger, whatever its kind, in the order in which it happens. */
export const followers: Followers = {
  finishTasks,
  namesColumns,
  checkRetraction,
  effects: [refuseRelinking, followLayouts, withdrawShares, withdrawCarried, shareValues],
  derived: [rescoreChangeset, recountTasks, reopenJobs],
  runs: [relearn, requestMatches, reroute, announceChangesets],
};
