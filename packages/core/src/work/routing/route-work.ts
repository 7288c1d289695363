import { isOutside } from '../../cleaning/factors/outside-program';
import type { Run } from '../../generated/client';
import { publishRun } from '../../platform/runs/lease';
import { requestRouting } from '../../platform/runs/request-routing';
import type { Services } from '../../platform/services/services';
import { hasPeople } from '../jobs/definition';
import { topUpPicks } from '../picks/top-up-picks';
import { applyProposals } from './apply-proposals';
import { readDatasetState } from './dataset-state';
import { type Draft, taskDrafter } from './draft-tasks';
import { findDuePrograms } from './due-programs';
import { type DatasetState, findNeeds } from './find-needs';
import { draftWithFormerHolders } from './former-holders';
import type { LiveJob } from './live-jobs';
import { type Placed, placeTasks, readLoads, readSpending } from './place-tasks';
import { type KeptTask, readOpenTasks, reviewTasks } from './review-tasks';
import { storeTasks } from './store-tasks';
import { WorkForPeople } from './work-for-people';

/** Each job places its own tasks, and those that an earlier job wants too but could not cover. */
async function placeAll(
  { db }: Services,
  dataset: DatasetState,
  work: WorkForPeople,
  kept: readonly KeptTask[],
) {
  const { jobs, roster } = dataset;
  const inTasks = new Set(
    kept.flatMap(({ draft }) => draft.rows.map((row) => `${draft.kind}/${draft.column}/${row}`)),
  );
  const fresh = work.all().filter(([{ step, column, row }]) => !inTasks.has(`${step}/${column.id}/${row}`));
  const isWantedBy = (job: LiveJob, { kind, column, rows }: Draft) =>
    rows.every((row) => work.of(kind, column, row).some((need) => need.job === job));
  if (fresh.length === 0 && !kept.some(({ needsPerson }) => needsPerson)) return [];
  const loads = await readLoads(db);
  let assigned: Placed[] = [];
  let uncovered: Placed[] = [];
  const draftsOf = await draftWithFormerHolders(db, dataset, fresh, taskDrafter(roster));
  for (const job of jobs) {
    // A paused job only places work that it has had.
    const isRunning = job.state === 'running';
    const waiting = kept.filter(({ jobRunId, needsPerson }) => needsPerson && jobRunId === job.id);
    const own = [...waiting.map(({ draft }) => draft), ...draftsOf(job)];
    // The standing job has no budget, and must not spend what another job's budget refused.
    const inherited = job.isStanding || !isRunning ? [] : uncovered.filter((task) => isWantedBy(job, task));
    if (own.length + inherited.length === 0) continue;
    const team = { roster, loads, spent: await readSpending(db, job.id) };
    const placed = placeTasks(job, [...own, ...inherited], team);
    const [taken, earlier] = [
      placed.filter(({ assigneeId }) => assigneeId),
      new Set(inherited.map(({ rows }) => rows)),
    ];
    const takenRows = new Set(taken.map(({ rows }) => rows));
    assigned = assigned.concat(taken);
    uncovered = [
      ...uncovered.filter(({ rows }) => !takenRows.has(rows)),
      ...placed.filter(({ assigneeId, rows }) => !assigneeId && !earlier.has(rows)),
    ];
  }
  return [...assigned, ...uncovered];
}

/**
 * One pass over a dataset: works out from the ledger what each job still needs, and makes the tasks and the
 * programs' runs match. It keeps no state of its own, so a pass that is lost or overtaken is made good by the next.
 */
export async function routeWork(services: Services, run: Run): Promise<void> {
  const { db, queue } = services;
  const datasetId = run.datasetId as string;
  // Before the ledger, or a task that is finished meanwhile would look like work that has none.
  const tasks = await readOpenTasks(db, datasetId);
  const dataset = await readDatasetState(services, datasetId);
  const needs = await findNeeds(services, dataset);
  const due = await findDuePrograms(db, dataset, needs);
  await applyProposals(services, needs);
  const work = new WorkForPeople(needs, due);
  const placed = await placeAll(services, dataset, work, await reviewTasks(db, dataset, work, tasks));
  const picks = await topUpPicks(services, dataset, needs, due);
  const busy = new Set([...needs, ...due].map(({ job }) => job));
  const finished = dataset.jobs.filter(
    (job) => job.state === 'running' && !busy.has(job) && !hasPeople(job.detectors),
  );

  const started = await publishRun(services, run, async (tx) => {
    // Locked, so that a job which is being cancelled gets no new work, and one with an undo under way stays open.
    const live = await tx.$queryRaw<{ id: string }[]>`
      SELECT id::text FROM "JobRun" WHERE id = ANY (${dataset.jobs.map(({ id }) => id)}::uuid[]) AND "endedAt" IS NULL
      ORDER BY id FOR NO KEY UPDATE`;
    const liveIds = new Set(live.map(({ id }) => id));
    await storeTasks(
      tx,
      placed.filter(({ jobRunId }) => liveIds.has(jobRunId)),
    );
    await tx.pick.createMany({ data: picks, skipDuplicates: true });
    const goingOn = [...busy].flatMap(({ id, mayBeDone }) => (mayBeDone ? id : []));
    if (goingOn.length > 0)
      await tx.jobRun.updateMany({ where: { id: { in: goingOn } }, data: { wasDoneAt: null } });
    const again = picks.length + goingOn.length > 0 ? await requestRouting(tx, { id: datasetId }) : [];
    // A pass that is waiting has news, which may be an undo.
    if ((await tx.run.count({ where: { datasetId, kind: 'route', state: 'queued' } })) === 0) {
      await tx.$executeRaw`
        UPDATE "JobRun" SET state = 'done', "endedAt" = coalesce("wasDoneAt", ${new Date()}), "wasDoneAt" = NULL
        WHERE id = ANY (${finished.map(({ id }) => id)}::uuid[]) AND state = 'running'`;
    }
    await tx.run.deleteMany({
      where: { datasetId, kind: 'route', state: { in: ['succeeded', 'failed'] }, id: { not: run.id } },
    });
    const asked = await tx.run.createManyAndReturn({
      data: due
        .filter(({ job, isReady }) => isReady && liveIds.has(job.id))
        .map(({ job, table, program, work }) => ({
          kind: isOutside(program) ? ('outside' as const) : ('agent' as const),
          tableId: table.id,
          version: table.version,
          requesterId: job.starter.id,
          jobRunId: job.id,
          program,
          work,
        })),
    });
    return [...again, ...asked];
  });
  for (const next of started ?? []) queue.wake(next);
}
