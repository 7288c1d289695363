import { groupBy } from '@emend/table';
import { z } from 'zod';
import { roleFor } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import { readInboxDisputes } from '../../cleaning/rules/read-disputes';
import type { Role } from '../../generated/client';
import { headOf, readHeads } from '../../platform/table/head';
import { defineUseCase, type SignedInContext } from '../../platform/use-case';
import { definitionSchema, hasPeople } from '../jobs/definition';
import { labelsWanted } from '../routing/due-programs';
import { isChosen } from '../routing/roster';
import { type CellTaskKind, OPEN } from './finish-tasks';
import { myTasks } from './my-tasks';

/** The actor's tasks of one kind, a line for each job and column, heaviest first. */
async function readQueue(context: SignedInContext, kind: CellTaskKind, roles: ReadonlyMap<string, Role[]>) {
  const { db } = context;
  if (![...roles.values()].some((held) => roleFor(kind, held))) return [];
  const totals = await db.task.groupBy({
    by: ['jobRunId', 'tableId', 'columnId', 'reason'],
    where: await myTasks(context, kind, { knownRoles: roles }),
    _count: true,
    _sum: { minutes: true },
    _max: { weight: true },
    orderBy: [{ _max: { weight: 'desc' } }, { columnId: 'asc' }],
  });
  if (totals.length === 0) return [];
  const [runs, stored] = await Promise.all([
    db.jobRun.findMany({
      where: { id: { in: totals.flatMap(({ jobRunId }) => jobRunId ?? []) } },
      include: { job: true },
    }),
    db.table.findMany({ where: { id: { in: totals.map(({ tableId }) => tableId) } } }),
  ]);
  const tables = await Promise.all(stored.map((table) => headOf(context, table)));
  return [...groupBy(totals, ({ jobRunId, columnId }) => `${jobRunId}/${columnId}`).values()].flatMap(
    (alike) => {
      const [{ jobRunId, tableId, columnId, reason }] = alike;
      const job = runs.find(({ id }) => id === jobRunId)?.job;
      const table = tables.find((head) => head?.id === tableId);
      const column = table?.columns.find(({ id }) => id === columnId);
      if (!job || !table || !column) return [];
      return {
        jobId: job.id,
        jobName: job.name,
        tableName: table.name,
        columnId: column.id,
        columnTitle: column.title,
        reason,
        taskCount: alike.reduce((sum, { _count }) => sum + _count, 0),
        minutes: alike.reduce((sum, { _sum }) => sum + (_sum.minutes ?? 0), 0),
      };
    },
  );
}

/** What a dataset's jobs ask of everyone in a role: rows to label, and an eye out for errors. */
async function readShared(context: SignedInContext, datasetId: string, roles: readonly Role[]) {
  const { db, actor } = context;
  const runs = await db.jobRun.findMany({
    where: { state: 'running', job: { datasetId, isStanding: false } },
    orderBy: { id: 'asc' },
    include: { job: true, cells: { select: { columnId: true } } },
  });
  const jobs = runs
    .map(({ job, cells }) => ({ ...definitionSchema.parse(job.definition), name: job.name, cells }))
    .filter(({ labelRows, detectors }) => labelRows > 0 || hasPeople(detectors));
  if (jobs.length === 0) return [];
  const [tables, groups] = await Promise.all([
    readHeads(context, datasetId),
    db.groupMember.findMany({ where: { userId: actor.id } }),
  ]);
  const me = { id: actor.id, roles, groupIds: groups.map(({ groupId }) => groupId) };
  const lines = jobs.flatMap((job) =>
    tables
      .filter((table) => table.columns.some(({ id }) => job.cells.some(({ columnId }) => columnId === id)))
      .map(async (table) => ({
        tableId: table.id,
        tableName: table.name,
        jobName: job.name,
        rowCount: roles.includes('curator') ? await labelsWanted(db, job, table) : 0,
        isWatching: isChosen(me, job.detectors, 'detect'),
      })),
  );
  return Promise.all(lines);
}

/** The work of the actor's datasets that nobody has, if they are the one to see to it. */
async function readUncovered({ db }: SignedInContext, datasetIds: string[]) {
  if (datasetIds.length === 0) return [];
  const counts = await db.task.groupBy({
    by: ['jobRunId'],
    where: {
      state: OPEN,
      assigneeId: null,
      jobRun: { state: 'running', job: { datasetId: { in: datasetIds } } },
    },
    _count: true,
  });
  const runs = await db.jobRun.findMany({
    where: { id: { in: counts.flatMap(({ jobRunId }) => jobRunId ?? []) } },
    include: { job: { include: { dataset: true } } },
  });
  return runs.map(({ id, job }) => ({
    jobId: job.id,
    jobName: job.name,
    datasetId: job.datasetId,
    datasetName: job.dataset.name,
    taskCount: counts.find(({ jobRunId }) => jobRunId === id)?._count ?? 0,
  }));
}

/** The home page: the actor's work by role, and why it came to them. */
export const getInbox = defineUseCase(z.object({}), async (context) => {
  const roles = await rolesByDataset(context.db, context.actor);
  const [repair, validate, shared, uncovered] = await Promise.all([
    readQueue(context, 'repair', roles),
    readQueue(context, 'validate', roles),
    Promise.all([...roles].map(([datasetId, held]) => readShared(context, datasetId, held))).then((lines) =>
      lines.flat(),
    ),
    readUncovered(
      context,
      [...roles].flatMap(([datasetId, held]) => (roleFor('manage', held) ? datasetId : [])),
    ),
  ]);
  // Labels belong to the table, so the job that wants most speaks for all.
  const label = [
    ...groupBy(
      shared.filter(({ rowCount }) => rowCount > 0),
      ({ tableId }) => tableId,
    ).values(),
  ].map((lines) => lines.reduce((most, line) => (line.rowCount > most.rowCount ? line : most)));
  const disputes = await readInboxDisputes(context, roles);
  return {
    repair,
    validate,
    label,
    disputes,
    watch: shared.filter(({ isWatching }) => isWatching),
    uncovered,
  };
});
