import { changeAndReroute, LIVE } from '../../platform/runs/request-routing';
import type { Services } from '../../platform/services/services';
import { eraseMarks } from './mark';

const PASS_EVERY_MS = 60_000;

/** Time alone changes who should do what: claims run out, people come back, and other datasets make room. The pass looks at everything. */
export async function sweepRouting(services: Services): Promise<void> {
  const recent = { kind: 'route' as const, createdAt: { gt: new Date(Date.now() - PASS_EVERY_MS) } };
  const waiting = [
    { tasks: { some: { state: 'queued' as const, assigneeId: null } } },
    { tasks: { some: { state: 'claimed' as const, claimedUntil: { lt: new Date() } } } },
    // Its last pass may have failed.
    { job: { dataset: { runs: { some: { kind: 'route' as const, state: 'failed' as const } } } } },
  ];
  const stale = { runs: { none: recent }, jobs: { some: { runs: { some: { state: LIVE, OR: waiting } } } } };
  const ids = (await services.db.dataset.findMany({ where: stale })).map(({ id }) => id);
  if (ids.length > 0) await changeAndReroute(services, { id: { in: ids } }, (tx) => eraseMarks(tx, ids));
}
