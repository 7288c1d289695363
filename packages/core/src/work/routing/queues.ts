import { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import type { CellTaskKind } from '../tasks/finish-tasks';
import { MINUTES } from '../tasks/minutes';
import { CellSet } from './cell-map';
import { type DatasetState, findNeeds } from './find-needs';
import { columnsOfJob, type LiveJob } from './live-jobs';
import { readOpenTasks, type Task } from './open-tasks';
import { type Commitments, takesOver } from './place-jobs';
import { KINDS_IN_TURN, type Placed, placeTasks, withLoads } from './place-tasks';
import { reviewTasks } from './review-tasks';
import type { Survey } from './survey';
import { WorkForPeople } from './work-for-people';

/** A job's tasks of one kind and column that wait for room, heaviest first. A narrow pass reads only the head of one. */
export interface Queue {
  readonly job: LiveJob;
  readonly kind: CellTaskKind;
  readonly columnId: number;
}

/** The room that has come since the last pass, which left none unused. */
export interface Freed {
  readonly personIds: readonly string[];
  /** Of the runs whose budget has more left. */
  readonly jobRunIds: readonly string[];
}

export const queuesOf = ({ jobs, tables }: DatasetState): Queue[] =>
  jobs.flatMap((job) =>
    tables
      .flatMap((table) => columnsOfJob(job, table))
      .flatMap(({ id }) => KINDS_IN_TURN.map((kind) => ({ job, kind, columnId: id }))),
  );

/** Whether `job` places a task before it comes to those that stand behind `last` in a queue. */
function comesBefore(task: Placed, job: LiveJob, last: Task, { jobs }: DatasetState): boolean {
  if (task.jobRunId !== job.id) return jobs.findIndex(({ id }) => id === task.jobRunId) < jobs.indexOf(job);
  if (task.kind !== last.kind) return task.kind === KINDS_IN_TURN[0];
  return task.weight > last.weight || (task.weight === last.weight && (task.id ?? Infinity) <= last.id);
}

/** Whether the freed room could take the easiest task that a queue might hold: at its head, or after `placed` and behind `last`. */
export function hasRoomFor(
  { job: owner, kind, columnId }: Queue,
  dataset: DatasetState,
  { freed, loads, spending }: Commitments & { freed: Freed },
  behind?: { last: Task; placed: readonly Placed[] },
): boolean {
  const { jobs, roster } = dataset;
  const heirs = jobs
    .slice(jobs.indexOf(owner) + 1)
    .filter((job) => takesOver(job) && job.cells.has(columnId));
  return [owner, ...heirs].some((job) => {
    const declined = freed.jobRunIds.includes(job.id)
      ? []
      : roster.flatMap(({ id }) => (freed.personIds.includes(id) ? [] : id));
    if (declined.length === roster.length) return false;
    const before =
      behind?.placed.filter((task) => task.assigneeId && comesBefore(task, job, behind.last, dataset)) ?? [];
    const spent = (spending.get(job.id) ?? []).concat(before.filter(({ jobRunId }) => jobRunId === job.id));
    const easiest = {
      kind,
      column: columnId,
      rows: [],
      minutes: MINUTES[kind],
      weight: 0,
      declined,
      tableId: '',
      columnTitle: '',
    };
    return (
      placeTasks(job, [easiest], { roster, spent, loads: withLoads(loads, before) })[0].assigneeId !== null
    );
  });
}

/** The first tasks of some queues, drafted again, and the last that was read of each queue that may have more. */
export async function readFirstInQueues(
  services: Services,
  { dataset, due, tasks: surveyed }: Survey,
  sizes: ReadonlyMap<Queue, number>,
) {
  const queues = [...sizes.keys()];
  const tasks = await readOpenTasks(
    services.db,
    Prisma.sql`(
      SELECT t.* FROM unnest(${queues.map(({ job }) => job.id)}::uuid[], ${queues.map(({ kind }) => kind)}::"TaskKind"[],
          ${queues.map(({ columnId }) => columnId)}::int[], ${[...sizes.values()]}::int[]) queue (job, kind, "columnId", size),
        LATERAL (
          SELECT * FROM "Task" WHERE ("jobRunId", kind, "columnId") = (queue.job, queue.kind, queue."columnId")
            AND "waitsFor" = 'room' AND "closedAt" IS NULL
          ORDER BY weight DESC, id LIMIT size) t)`,
  );
  const seen = new Set(surveyed.map(({ id }) => id));
  const unseen = tasks.filter(({ id }) => !seen.has(id));
  const cells = new CellSet();
  for (const { columnId, rows } of unseen) cells.add(columnId, rows);
  const work = new WorkForPeople(await findNeeds(services, dataset, cells), due);
  // One that has changed was touched a moment ago, and the next pass will see to it.
  const { kept, changed } = reviewTasks(dataset, work, unseen);
  const changedIds = new Set(changed.map(({ task }) => task.id));
  const cut = queues.flatMap((queue) => {
    const own = tasks.filter(
      ({ jobRunId, kind, columnId }) =>
        columnId === queue.columnId && kind === queue.kind && jobRunId === queue.job.id,
    );
    if (own.length !== sizes.get(queue)) return [];
    return { queue, last: own.reduce((last, task) => (task.weight <= last.weight ? task : last)) };
  });
  return { work, cut, waiting: kept.filter(({ draft }) => !changedIds.has(draft.id)) };
}
