import { isOutside } from '../../cleaning/factors/outside-program';
import type { Run } from '../../generated/client';
import { publishRun } from '../../platform/runs/lease';
import { changeAndReroute, requestRouting } from '../../platform/runs/request-routing';
import type { Services } from '../../platform/services/services';
import { hasPeople } from '../jobs/definition';
import { topUpPicks } from '../picks/top-up-picks';
import { applyProposals } from './apply-proposals';
import { findNeeds } from './find-needs';
import type { LiveJob } from './live-jobs';
import { MARK_FORMAT, type Mark } from './mark';
import { placeWork } from './place-work';
import { reviewTasks } from './review-tasks';
import { storeReview } from './store-review';
import { storeTasks } from './store-tasks';
import { type Survey, surveyDataset } from './survey';
import { WorkForPeople } from './work-for-people';

const canFinish = (job: LiveJob) => job.state === 'running' && !hasPeople(job.detectors);

/** The jobs that still need something. Where a narrow pass saw nothing, an open task shows it, and failing that the ledger. */
async function findBusy(services: Services, { dataset, needs, due, since }: Survey): Promise<Set<LiveJob>> {
  const busy = new Set(due.map(({ job }) => job));
  for (const { job } of needs) busy.add(job);
  for (const job of since ? dataset.jobs : []) {
    if (busy.has(job) || !(canFinish(job) || job.mayBeDone)) continue;
    const [task] = await services.db.$queryRaw<unknown[]>`
      SELECT 1 AS one FROM "Task" WHERE "jobRunId" = ${job.id}::uuid AND state <= 'claimed' ORDER BY "jobRunId", state LIMIT 1`;
    if (task || (await findNeeds(services, dataset, undefined, [job])).length > 0) busy.add(job);
  }
  return busy;
}

/** Asks for a pass wherever else one left work waiting while these people were full. */
async function offerRoom(services: Services, datasetId: string, personIds: readonly string[]): Promise<void> {
  if (personIds.length === 0) return;
  const waiting = await services.db.$queryRaw<{ id: string }[]>`
    SELECT "datasetId"::text AS id FROM "Run"
    WHERE kind = 'route' AND "datasetId" IS NOT NULL AND "datasetId" <> ${datasetId}::uuid AND input -> 'fullIds' ?| ${personIds}::text[]`;
  if (waiting.length > 0)
    await changeAndReroute(services, { id: { in: waiting.map(({ id }) => id) } }, async () => {});
}

/**
 * One pass over a dataset: works out from the ledger what each job still needs, and makes the tasks and the programs' runs
 * match. It leaves a mark, from which the next need only look at what has been touched.
 */
export async function routeWork(services: Services, run: Run): Promise<void> {
  const { queue } = services;
  const survey = await surveyDataset(services, run);
  const { dataset, needs, due, reached } = survey;
  const { datasetId, roster } = dataset;
  await applyProposals(services, needs);
  const work = new WorkForPeople(needs, due);
  const review = reviewTasks(dataset, work, survey.tasks);
  const taskIds = await storeReview(services, run, review);
  const { placed, limits } = await placeWork(services, survey, work, review.kept);
  const picks = await topUpPicks(services, dataset, needs, due);
  const busy = await findBusy(services, survey);
  const finished = dataset.jobs.filter((job) => canFinish(job) && !busy.has(job));

  const started = await publishRun(services, run, async (tx) => {
    // Locked, so that a job which is being cancelled gets no new work, and one with an undo under way stays open.
    const live = await tx.$queryRaw<{ id: string }[]>`
      SELECT id::text FROM "JobRun" WHERE id = ANY (${dataset.jobs.map(({ id }) => id)}::uuid[]) AND "endedAt" IS NULL
      ORDER BY id FOR NO KEY UPDATE`;
    const liveIds = new Set(live.map(({ id }) => id));
    const haveFitted = await storeTasks(
      tx,
      placed.filter(({ jobRunId }) => liveIds.has(jobRunId)),
      roster,
    );
    if (reached) {
      const input: Mark = { format: MARK_FORMAT, ...reached, ...limits, taskIds };
      await tx.run.updateMany({ where: { id: run.id }, data: { input } });
    }
    if (picks.length > 0) await tx.pick.createMany({ data: picks, skipDuplicates: true });
    const goingOn = [...busy].flatMap(({ id, mayBeDone }) => (mayBeDone ? id : []));
    if (goingOn.length > 0)
      await tx.jobRun.updateMany({ where: { id: { in: goingOn } }, data: { wasDoneAt: null } });
    const again =
      picks.length + goingOn.length > 0 || !haveFitted ? await requestRouting(tx, { id: datasetId }) : [];
    // A pass that is waiting has news, which may be an undo.
    if (
      finished.length > 0 &&
      (await tx.run.count({ where: { datasetId, kind: 'route', state: 'queued' } })) === 0
    ) {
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
  const withRoom = roster.filter(
    ({ id, capacity }) => Number.isFinite(capacity) && !limits.fullIds.includes(id),
  );
  await offerRoom(
    services,
    datasetId,
    withRoom.map(({ id }) => id),
  );
}
