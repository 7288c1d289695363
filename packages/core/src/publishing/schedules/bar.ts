import { counted } from '@emend/text/words';
import { listRules } from '../../cleaning/rules/list-rules';
import { ACTIVE } from '../../platform/runs/active';
import { LIVE } from '../../platform/runs/request-routing';
import { OPEN } from '../../work/tasks/finish-tasks';
import type { Settings } from './settings';
import type { Turn } from './ticks';

/** In the order in which work flows, so that none slips between two looks. */
async function openWork({ context: { db }, table: { id: tableId, datasetId } }: Turn) {
  const isRouting = await db.run.count({ where: { datasetId, kind: 'route', state: ACTIVE } });
  const tasks = await db.task.count({ where: { tableId, state: OPEN, kind: { not: 'label' } } });
  if (tasks > 0) return `Waiting for ${counted(tasks, 'open task')}.`;
  const jobs = await db.jobRun.count({
    where: { state: LIVE, job: { isStanding: false }, cells: { some: { column: { tableId } } } },
  });
  if (jobs > 0) return `Waiting for ${counted(jobs, 'job')} to finish.`;
  if (isRouting) return 'Waiting for tasks to be worked out.';
}

/** A rule that cannot run has not been kept. */
async function brokenRules({ context, table }: Turn) {
  const rules = await listRules(context, { tableId: table.id });
  const broken = rules.filter(({ outcome }) => outcome && outcome.counts?.violatingRows !== 0);
  if (broken.length > 0) return `Waiting for ${counted(broken.length, 'broken rule')} to hold.`;
}

/** What keeps the table from a release, if anything does. */
export async function shortOfBar(turn: Turn, bar: NonNullable<Settings['publish']>) {
  const { context, table } = turn;
  const shortfall =
    (bar.needsNoTasks && (await openWork(turn))) || (bar.needsNoBrokenRule && (await brokenRules(turn)));
  if (shortfall) return shortfall;
  // The release lists what the method found.
  if (await context.db.run.count({ where: { tableId: table.id, kind: 'clean', state: ACTIVE } }))
    return 'Waiting for the cleaning run.';
  // What was checked must be what is frozen.
  const { version } = await context.db.table.findUniqueOrThrow({ where: { id: table.id } });
  if (version !== table.version) return 'Waiting for the latest change to be checked.';
}
