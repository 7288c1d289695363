import { groupBy } from '@emend/table';
import { Prisma, type TaskKind } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase } from '../../platform/use-case';
import { definitionSchema } from '../../work/jobs/definition';
import { allOf, authoriseScope, inPeriod, isSeen, type Scope, scopeSchema } from './scope';
import { sumOf } from './score';

export const AGES = [
  { name: 'Under an hour', hours: 0 },
  { name: 'Under a day', hours: 1 },
  { name: '1 to 3 days', hours: 24 },
  { name: '3 to 7 days', hours: 72 },
  { name: '1 to 4 weeks', hours: 168 },
  { name: 'Older', hours: 672 },
];

/** For a Task: its place in `AGES`. */
export const AGE = Prisma.sql`width_bucket(
  date_part('epoch', (now() AT TIME ZONE 'UTC') - "createdAt") / 3600,
  ${AGES.slice(1).map(({ hours }) => hours)}::float8[])`;

/** Rows to label have no column, and so are left out. */
export const tasksIn = (scope: Scope) =>
  allOf(isSeen(scope), scope.jobRunIds && Prisma.sql`"jobRunId" = ANY (${scope.jobRunIds}::uuid[])`);

/** Whatever the period, which must not hide the oldest tasks. */
export const IS_OPEN = Prisma.sql`state IN ('queued', 'claimed')`;
export const doneIn = (scope: Scope) =>
  allOf(Prisma.sql`state = 'done'`, inPeriod(scope, Prisma.sql`"closedAt"`));

interface Load {
  readonly jobRunId: string;
  readonly assigneeId: string | null;
  readonly kind: TaskKind;
  /** Null unless they are open. */
  readonly age: number | null;
  readonly isDoneInPeriod: boolean;
  readonly tasks: number;
  readonly cells: number;
  readonly minutes: number;
  readonly cost: number;
  readonly oldest: Date;
}

const readLoads = (db: Transaction, scope: Scope) => db.$queryRaw<Load[]>`
  SELECT "jobRunId"::text, "assigneeId", kind::text, age, "isDoneInPeriod", tasks, cells, minutes, cost, oldest FROM (
    SELECT "jobRunId", "assigneeId", kind, CASE WHEN ${IS_OPEN} THEN ${AGE} END AS age,
           ${doneIn(scope)} AS "isDoneInPeriod", count(*)::int AS tasks, sum(cardinality(rows))::int AS cells,
           sum(minutes) AS minutes, sum(cost) AS cost, min("createdAt") AS oldest
    FROM "Task" WHERE ${tasksIn(scope)} AND state <> 'dropped' GROUP BY 1, 2, 3, 4, 5) AS loads`;

function addUp(loads: readonly Load[]) {
  const open = loads.filter(({ age }) => age !== null);
  const done = loads.filter(({ isDoneInPeriod }) => isDoneInPeriod);
  return {
    openCount: sumOf(open, ({ tasks }) => tasks),
    openCellCount: sumOf(open, ({ cells }) => cells),
    openMinutes: sumOf(open, ({ minutes }) => minutes),
    uncoveredCount: sumOf(open, ({ assigneeId, tasks }) => (assigneeId ? 0 : tasks)),
    oldestAt: open.map(({ oldest }) => oldest.toISOString()).sort()[0] ?? (null as string | null),
    doneCount: sumOf(done, ({ tasks }) => tasks),
    doneCost: sumOf(done, ({ cost }) => cost),
  };
}

/** What is open now and for how long, what was done in the period, and what each job has used of its budget. */
export const getWorkload = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const [loads, people, runs] = await Promise.all([
    readLoads(db, scope),
    db.user.findMany({ orderBy: { name: 'asc' } }),
    db.jobRun.findMany({
      where: { job: { datasetId: scope.datasetId, id: scope.jobId } },
      orderBy: { startedAt: 'desc' },
      include: { job: true },
    }),
  ]);
  const [byPerson, byRun] = [
    groupBy(loads, ({ assigneeId }) => assigneeId),
    groupBy(loads, ({ jobRunId }) => jobRunId),
  ];
  const isActive = ({ openCount, doneCount }: ReturnType<typeof addUp>) => openCount + doneCount > 0;
  return {
    ...addUp(loads),
    ages: AGES.map(({ name }, age) => {
      const openOf = (kind: TaskKind) =>
        sumOf(loads, (load) => (load.age === age && load.kind === kind ? load.tasks : 0));
      return { name, repair: openOf('repair'), validate: openOf('validate') };
    }),
    people: people
      .map(({ id, name }) => ({ userId: id, name, ...addUp(byPerson.get(id) ?? []) }))
      .filter(isActive),
    jobs: runs
      .map(({ id, job, number, state }) => {
        const own = byRun.get(id) ?? [];
        // A budget is for the whole run, and is used as soon as a task is given to someone.
        const given = own.filter(({ assigneeId }) => assigneeId !== null);
        return {
          jobRunId: id,
          jobId: job.id,
          name: job.name,
          number,
          state,
          ...addUp(own),
          budget: definitionSchema.parse(job.definition).budget,
          cost: sumOf(given, ({ cost }) => cost),
          minutes: sumOf(given, ({ minutes }) => minutes),
        };
      })
      .filter(isActive),
  };
});
