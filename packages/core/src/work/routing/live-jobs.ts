import { groupBy } from '@emend/table';
import type { Job, JobState, Prisma, Run, Pick as StoredPick } from '../../generated/client';
import { LIVE } from '../../platform/runs/request-routing';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import type { Actor } from '../../platform/use-case';
import { addLoadedCells } from '../jobs/add-loaded-cells';
import { definitionSchema, type JobDefinition } from '../jobs/definition';
import { type JobCells, readChosenAt, readJobCells } from '../jobs/job-cells';
import { isDrawn } from '../picks/sampling';

/** The version of one whose causes have all been undone is -1, so that no repair dates from before it. */
type JobPick = Pick<StoredPick, 'columnId' | 'row' | 'version' | 'rank' | 'isRandom'>;

/** By column and row. */
export type Picks = ReadonlyMap<number, ReadonlyMap<number, JobPick>>;

export const byCell = (picks: readonly JobPick[]): Picks =>
  new Map(
    [...groupBy(picks, ({ columnId }) => columnId)].map(([id, own]) => [
      id,
      new Map(own.map((pick) => [pick.row, pick])),
    ]),
  );

/** One run of a job, with all that routing needs to know of it. */
export interface LiveJob extends Omit<JobDefinition, 'cells'> {
  readonly id: string;
  readonly name: string;
  readonly state: JobState;
  readonly isStanding: boolean;
  readonly starter: Actor;
  readonly cells: JobCells;
  /** What its programs have been asked, oldest first. */
  readonly programRuns: readonly Run[];
  readonly picks: Picks;
  /** Grows whenever its cells are chosen again. */
  readonly chosenAt?: number;
  /** If an undo has reopened it: by table, the last version in which it was finished. */
  readonly finishedIn?: Readonly<Record<string, number | undefined>>;
  /** It has been reopened, and routing has yet to find work for it. */
  readonly mayBeDone?: boolean;
}

const BYTES_PER_PICK = 300;

/**
 * A job's picks, which may be 100,000, so they are read again only when they have changed. Each of the standing job's was
 * caused by verdicts, and dates from the newest of them that is in force.
 */
async function readPicks(
  { db, cache }: Services,
  jobRunId: string,
  { isStanding, datasetId }: Job,
): Promise<Picks> {
  const [{ stamp }] = await db.$queryRaw<{ stamp: string | null }[]>`
    SELECT count(*) || '/' || sum(version) || '/' || (
      SELECT count(*) FROM "Changeset" WHERE ${isStanding} AND undoes IS NOT NULL
        AND "tableId" = ANY (ARRAY(SELECT id FROM "Table" WHERE "datasetId" = ${datasetId}::uuid))) AS stamp
    FROM "Pick" WHERE "jobRunId" = ${jobRunId}::uuid`;
  if (stamp === null) return new Map();
  return cache.load(`picks/${jobRunId}/${stamp}`, async () => {
    const picks = await db.$queryRaw<JobPick[]>`
      SELECT "columnId", row, rank, "isRandom", coalesce(max(version) FILTER (WHERE NOT ${isStanding} OR ${inForce('cause')}), -1) AS version
      FROM (
        SELECT "tableId", "columnId", row, rank, "isRandom", unnest("earlierVersions" || version) AS version
        FROM "Pick" JOIN "Column" c ON c.id = "columnId" WHERE "jobRunId" = ${jobRunId}::uuid) cause
      GROUP BY 1, 2, 3, 4 ORDER BY rank, 1, 2`;
    return { value: byCell(picks), bytes: BYTES_PER_PICK * picks.length };
  });
}

export async function readJobRuns(services: Services, where: Prisma.JobRunWhereInput): Promise<LiveJob[]> {
  const runs = await services.db.jobRun.findMany({
    where,
    // The first job that wants a task pays for it, and the standing job only takes what is left.
    orderBy: [{ job: { isStanding: 'asc' } }, { id: 'asc' }],
    include: { job: true, starter: true, runs: { orderBy: { id: 'asc' } } },
  });
  if (runs.length === 0) return [];
  const chosen = await readChosenAt(services, runs);
  return Promise.all(
    runs.map(async ({ job, starter, runs: programRuns, ...run }) => {
      const { id } = run;
      const definition = definitionSchema.parse(job.definition);
      const mayBeDone = run.wasDoneAt !== null;
      const isOutdated = !run.endedAt && !mayBeDone && chosen.get(id)?.isOutdated;
      const state = isOutdated ? await addLoadedCells(services, run, job.datasetId, definition) : run.state;
      const chosenAt = (isOutdated ? await readChosenAt(services, [run]) : chosen).get(id)?.at;
      return {
        ...definition,
        id,
        state,
        starter,
        programRuns,
        mayBeDone,
        finishedIn: chosen.get(id)?.finishedIn,
        name: job.name,
        isStanding: job.isStanding,
        chosenAt,
        picks: await readPicks(services, id, job),
        cells: await readJobCells(services, id, chosenAt),
      };
    }),
  );
}

export const readLiveJobs = async (services: Services, datasetId: string, isStanding?: boolean) =>
  (await readJobRuns(services, { state: LIVE, job: { datasetId, isStanding } })).filter(
    ({ state }) => state !== 'cancelled',
  );

/** Unlike a job that samples. */
export const validatesAll = ({ validators, sampling }: Pick<JobDefinition, 'validators' | 'sampling'>) =>
  validators.length > 0 && !sampling;

/** The cancelled runs that would have had their repairs validated. */
export async function readCancelledJobIds({ db }: Services, datasetId: string): Promise<Set<string>> {
  const runs = await db.$queryRaw<{ id: string; definition: unknown }[]>`
    SELECT r.id::text, definition FROM "JobRun" r JOIN "Job" j ON j.id = "jobId"
    WHERE state = 'cancelled' AND "datasetId" = ${datasetId}::uuid`;
  return new Set(
    runs.filter(({ definition }) => validatesAll(definitionSchema.parse(definition))).map(({ id }) => id),
  );
}

type Agents = Pick<JobDefinition, 'detectors' | 'repairers' | 'sampling'>;

export const onlySamples = ({ sampling, repairers }: Agents) =>
  sampling !== undefined && repairers.length === 0;

/** With no detectors and no sample to choose for it, each of its cells is its concern. */
export const watchesEveryCell = (job: Agents) => job.detectors.length === 0 && !onlySamples(job);

/** A cell that was picked for what its verdict will tell must be looked at. A verdict on its pattern will not do. */
export const inspectsPicks = ({ sampling }: Agents) =>
  sampling !== undefined && sampling.strategy !== 'again';

/** It chooses a few cells at a time, knowing the verdicts so far. */
export const picksAsItGoes = ({ sampling }: Agents) => sampling !== undefined && !isDrawn(sampling);

export const columnsOfJob = (job: LiveJob, table: TableHead): readonly ColumnHead[] =>
  job.isStanding ? table.columns : table.columns.filter(({ id }) => job.cells.has(id));
