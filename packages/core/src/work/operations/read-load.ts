import { RunKind, type RunState } from '../../generated/client';
import { ACTIVE } from '../../platform/runs/active';
import { liveWorkers } from '../../platform/services/health';
import type { Services } from '../../platform/services/services';

/** How far back finished runs are counted. */
const RECENT_MS = 24 * 60 * 60 * 1000;

export const recently = () => ({ gt: new Date(Date.now() - RECENT_MS) });

const secondsSince = (time: Date) => Math.max(0, (Date.now() - time.getTime()) / 1000);

/** Each kind of run's queue, and the workers. It reads the runs, which are the truth, and names no data. */
export async function readLoad({ db }: Services) {
  const [groups, workers] = await Promise.all([
    db.run.groupBy({
      by: ['kind', 'state'],
      where: { OR: [{ state: ACTIVE }, { finishedAt: recently() }] },
      _count: true,
      _min: { createdAt: true },
    }),
    db.heartbeat.findMany({ where: liveWorkers(), orderBy: [{ host: 'asc' }, { pid: 'asc' }] }),
  ]);
  const queues = Object.values(RunKind).map((kind) => {
    const groupOf = (state: RunState) => groups.find((group) => group.kind === kind && group.state === state);
    const countOf = (state: RunState) => groupOf(state)?._count ?? 0;
    const oldest = groupOf('queued')?._min.createdAt;
    return {
      kind,
      active: { queued: countOf('queued'), running: countOf('running') },
      recent: { succeeded: countOf('succeeded'), failed: countOf('failed'), cancelled: countOf('cancelled') },
      oldestWaitSeconds: oldest ? secondsSince(oldest) : null,
    };
  });
  return {
    queues,
    workers: workers.map(({ seenAt, ...worker }) => ({ ...worker, silentSeconds: secondsSince(seenAt) })),
  };
}
