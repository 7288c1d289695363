import { groupBy } from '@emend/table';
import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { roleFor } from '../../access/permissions';
import type { Program } from '../../cleaning/factors/programs';
import { readPrograms } from '../../cleaning/factors/read-programs';
import { Refusal } from '../../platform/refusal';
import { ACTIVE, isActive } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import { readHeads, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { labelsWanted } from '../routing/due-programs';
import { columnsOfJob, type LiveJob, readJobRuns } from '../routing/live-jobs';
import { authoriseJob } from './authorise-job';
import { definitionSchema, hasPeople } from './definition';
import { jobDescriber } from './describe-job';
import { countCells } from './job-cells';
import { readOtherHolders } from './other-holders';
import { summariseTasks, type TaskTotal } from './summarise-tasks';

const readTotals = (db: Transaction, jobRunId: string) => db.$queryRaw<TaskTotal[]>`
  SELECT kind::text, "assigneeId", reason, count(*)::int AS "taskCount", sum(cardinality(rows))::int AS "cellCount",
         count(*) FILTER (WHERE state = 'done')::int AS "doneCount", sum(minutes) AS minutes, sum(cost) AS cost
  FROM "Task" WHERE "jobRunId" = ${jobRunId}::uuid AND state <> 'dropped' GROUP BY kind, "assigneeId", reason`;

/** A program is asked again for each new batch of suspects. This is its latest state, and all that it has found. */
function describePrograms(
  { programRuns }: LiveJob,
  tables: readonly TableHead[],
  programs: readonly Program[],
) {
  return [
    ...groupBy(programRuns, ({ tableId, program, work }) => `${tableId}/${program}/${work}`).values(),
  ].map((runs) => {
    const latest = runs[runs.length - 1];
    const { id, work, state, stage, progress, error } = latest;
    return {
      id,
      work,
      state,
      stage,
      progress,
      error,
      isActive: isActive(latest),
      name: programs.find((program) => program.id === latest.program)?.name ?? 'A former program',
      tableName: tables.find((table) => table.id === latest.tableId)?.name ?? '',
      foundCount: runs.reduce((sum, run) => sum + (run.flagCount ?? run.proposalCount ?? 0), 0),
    };
  });
}

const whyNothingWasAsked = ({ state, sampling, picks }: LiveJob) =>
  state === 'done' && sampling && picks.size === 0 ? 'It found nothing for a validator to check.' : null;

/** One run of a job, the latest unless told: who has what and why, what nobody has, and what the programs did. */
export const getJob = defineUseCase(
  z.object({ jobId: field.id, number: field.index.optional() }),
  async (context, { jobId, number }) => {
    const { db } = context;
    const { job, roles, viewer } = await authoriseJob(context, jobId, 'oversee');
    const { datasetId } = job;
    const runs = await db.jobRun.findMany({
      where: { jobId },
      orderBy: { number: 'desc' },
      include: { starter: true },
    });
    const shown = runs.find((run) => number === undefined || run.number === number);
    if (!shown) throw new Refusal('notFound', 'This job has no such run.');
    const [[live], heads, totals, people, routing] = await Promise.all([
      readJobRuns(context, { id: shown.id }),
      readHeads(context, datasetId),
      readTotals(db, shown.id),
      db.user.findMany(),
      db.run.count({ where: { datasetId, kind: 'route', state: ACTIVE } }),
    ]);
    const tables = heads.map((table) => asSeenBy(table, viewer));
    const programs = await readPrograms(db, datasetId, tables);
    const isLive = shown.endedAt === null;
    const labelling = await Promise.all(
      heads
        .filter((table) => isLive && columnsOfJob(live, table).length > 0)
        .map(async (table) => ({
          tableId: table.id,
          tableName: table.name,
          rowCount: await labelsWanted(db, live, table),
        })),
    );
    const isIdle = isLive && totals.every(({ taskCount, doneCount }) => doneCount === taskCount);
    const summaries = runs.map(({ number, state, starter, startedAt, endedAt, endNote }) => ({
      number,
      state,
      endNote,
      starter: starter.name,
      startedAt: startedAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
    }));
    return {
      ...(await jobDescriber(db, datasetId, tables))(job),
      datasetId,
      /** For a copy. Its filters may quote hidden columns, so only an admin gets it. */
      definition: roleFor('manage', roles) ? definitionSchema.parse(job.definition) : null,
      run: { ...summaries[runs.indexOf(shown)], endNote: shown.endNote ?? whyNothingWasAsked(live) },
      runs: summaries,
      cellCount: countCells(live.cells),
      takesReports: hasPeople(live.detectors),
      /** Its tasks are being brought up to date. */
      isRouting: isLive && routing > 0,
      labelling: labelling.filter(({ rowCount }) => rowCount > 0),
      /** Why a run that is under way may have no open task of its own. */
      otherHolders: isIdle ? await readOtherHolders(db, live) : [],
      programs: describePrograms(live, tables, programs),
      tasks: summariseTasks(totals, people),
    };
  },
);
