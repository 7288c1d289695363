import { clearColumnRuns } from '../../cleaning/runs/column-runs';
import { pruneRunsIfDue } from '../../cleaning/runs/prune-runs';
import { forgetOldWrites } from '../../platform/requests/write-once';
import { ACTIVE } from '../../platform/runs/active';
import { forgetRequests } from '../../platform/runs/heavy-work';
import { failRuns, unattended } from '../../platform/runs/lease';
import type { Services } from '../../platform/services/services';
import { sweepOutsideTasks } from '../outside/end-tasks';
import { sweepRouting } from '../routing/sweep-routing';

const UNUSED_UPLOAD_MS = 24 * 60 * 60 * 1000;
/** An upload that is not renewed for this many leases was left by a web process that died. */
const STALLED_UPLOAD_LEASES = 4;

/** Makes up for whatever the queue or a worker has lost, and clears away old runs and files that nobody imported. */
export async function sweep(services: Services): Promise<void> {
  const { db, queue } = services;
  await failRuns(
    services,
    { attemptsLeft: 0, ...unattended() },
    'The worker stopped each time it tried this run. It may have run out of memory.',
  );
  await clearColumnRuns(services);
  await forgetRequests(services);
  await sweepOutsideTasks(services);
  await sweepRouting(services);
  const select = { id: true, kind: true, attempt: true };
  for (const run of await db.run.findMany({ where: unattended(), select, orderBy: { createdAt: 'asc' } })) {
    queue.wake(run, { once: true });
  }
  await forgetOldWrites(services);
  const stalledSince = new Date(Date.now() - STALLED_UPLOAD_LEASES * services.timing.leaseMs);
  await db.upload.deleteMany({ where: { sha256: null, createdAt: { lt: stalledSince } } });
  await db.upload.deleteMany({
    where: {
      createdAt: { lt: new Date(Date.now() - UNUSED_UPLOAD_MS) },
      imports: { none: {} },
      runs: {
        none: { OR: [{ state: ACTIVE }, { ticks: { some: { state: { in: ['held', 'loading'] } } } }] },
      },
    },
  });
  await pruneRunsIfDue(services);
}
