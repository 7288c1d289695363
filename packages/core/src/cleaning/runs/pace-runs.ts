import type { ChangesetKind, Run } from '../../generated/client';
import { areLarge } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { readHead } from '../../platform/table/head';

/** What people do all day, and nobody waits for a run after. */
const ROUTINE: readonly ChangesetKind[] = ['edit', 'review', 'verdict', 'report', 'program', 'link', 'undo'];
/** Against the time that the last run took. */
const REST_RATIO = 2;
const LONGEST_REST_MS = 60_000;
/** So that a run ends, however long someone goes on labelling. */
const MOST_RESTARTS = 2;

/** The `input` of a run that someone has asked for by name. */
export const ASKED_FOR = { isAskedFor: true };

/**
 * How many milliseconds a queued run should yet wait. After routine work on a large table, it rests for longer than the
 * last of its kind took, and so serves all the edits that are made meanwhile.
 */
export async function restBefore({ db }: Services, runId: string): Promise<number> {
  const run = await db.run.findUnique({ where: { id: runId } });
  if (run?.state !== 'queued' || run.input !== null || run.tableId === null) return 0;
  const { tableId, kind } = run;
  const last = await db.run.findFirst({
    where: { tableId, kind, state: { not: 'queued' } },
    orderBy: { createdAt: 'desc' },
  });
  if (last?.state !== 'succeeded' || !last.startedAt || !last.finishedAt || !last.version) return 0;
  const [started, finished] = [last.startedAt.getTime(), last.finishedAt.getTime()];
  const left = finished + Math.min(REST_RATIO * (finished - started), LONGEST_REST_MS) - Date.now();
  const table = left > 0 && (await readHead(db, tableId));
  if (!table || !areLarge([table]) || table.loadedAt > last.version) return 0;
  const since = await db.changeset.groupBy({
    by: ['kind'],
    where: { tableId, version: { gt: last.version } },
  });
  return since.length > 0 && since.every(({ kind }) => ROUTINE.includes(kind)) ? left : 0;
}

/** Whether a cleaning run should start again, because a new label or another method has made its work worthless. */
export async function isOvertaken({ db }: Services, { tableId, version, method, attempt }: Run) {
  if (attempt > MOST_RESTARTS) return false;
  const newer = { kind: 'label' as const, version: { gt: version as number } };
  const OR = [{ method: { not: method as string } }, { changesets: { some: newer } }];
  return (await db.table.count({ where: { id: tableId as string, OR } })) > 0;
}
