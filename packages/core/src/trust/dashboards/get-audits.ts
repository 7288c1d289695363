import { errorsLeft } from '@emend/policy';
import { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { inForce } from '../../platform/table/in-force';
import { defineUseCase } from '../../platform/use-case';
import { countCells, unpackRows } from '../../work/jobs/job-cells';
import { allOf, authoriseScope, IN_FORCE, type Scope, scopeSchema } from './scope';
import { sumOf } from './score';

const MAX_AUDITS = 24;

/**
 * The cells that these audits drew, each with the first verdict in force that it has had since, if any. Where a cell
 * was repaired in between, it is the old value that was drawn.
 */
export const drawnIn = (scope: Scope, jobRunIds: readonly string[]) => Prisma.sql`(
  SELECT p."jobRunId", p."columnId", p.row, answer.* FROM "Pick" p LEFT JOIN LATERAL (
    SELECT version AS "verdictVersion", c."createdAt" AS at,
      CASE WHEN EXISTS (
        SELECT FROM "Decision" w
        WHERE w."columnId" = p."columnId" AND w.row = p.row AND w.kind = 'applied' AND w.version > p.version
          AND w.version < d.version AND ${inForce('w')})
      THEN NOT "isOldWrong" ELSE d.kind = 'confirmed' END AS "isRight"
    FROM "Verdict" JOIN "Decision" d USING ("columnId", row, version) JOIN "Changeset" c USING ("tableId", version)
    WHERE ${allOf(Prisma.sql`"columnId" = p."columnId" AND row = p.row AND version > p.version`, IN_FORCE)}
      -- A verdict that came after the next file is not about what was drawn.
      AND NOT EXISTS (
        SELECT FROM "Import" i WHERE i."tableId" = c."tableId" AND i.version > p.version AND i.version < c.version)
    ORDER BY version LIMIT 1) AS answer ON true
  WHERE p."isRandom" AND p."jobRunId" = ANY (${jobRunIds}::uuid[]) AND p."columnId" = ANY (${scope.columnIds}::int[])
  ) AS drawn`;

/** How many cells of each column a run drew from. Most of its columns have the same rows, which are counted once. */
const readPopulation = ({ db, cache }: Services, jobRunId: string) =>
  cache.load(`population/${jobRunId}`, async () => {
    const alike = await db.$queryRaw<{ rows: Uint8Array; columnIds: number[] }[]>`
      SELECT rows, array_agg("columnId") AS "columnIds" FROM "JobCells" WHERE "jobRunId" = ${jobRunId}::uuid GROUP BY 1`;
    const value = alike.flatMap(({ rows, columnIds }) => {
      const size = countCells(new Map([[columnIds[0], unpackRows(rows)]]));
      return columnIds.map((columnId) => ({ columnId, size }));
    });
    return { value, bytes: 50 * value.length };
  });

/**
 * The latest random audits, newest first, and what each says of the cells that it drew from. What is left of a
 * uniform sample without the hidden columns is a uniform sample of the others.
 */
export const getAudits = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const runs = await db.jobRun.findMany({
    where: {
      job: { datasetId: scope.datasetId, id: scope.jobId },
      startedAt: { gte: scope.from, lt: scope.to },
      picks: { some: { isRandom: true, columnId: { in: scope.columnIds } } },
    },
    orderBy: { startedAt: 'desc' },
    take: MAX_AUDITS,
    include: { job: true },
  });
  const ids = runs.map(({ id }) => id);
  const [samples, populations] = await Promise.all([
    db.$queryRaw<{ id: string; drawn: number; sampled: number; wrong: number }[]>`
      SELECT "jobRunId"::text AS id, count(*)::int AS drawn, count("isRight")::int AS sampled,
             count(*) FILTER (WHERE NOT "isRight")::int AS wrong
      FROM ${drawnIn(scope, ids)} GROUP BY 1`,
    Promise.all(ids.map((id) => readPopulation(context, id))),
  ]);
  return runs.map(({ id, job, number, startedAt }, at) => {
    const { drawn = 0, sampled = 0, wrong = 0 } = samples.find((sample) => sample.id === id) ?? {};
    const seen = populations[at].filter(({ columnId }) => scope.columnIds.includes(columnId));
    const size = sumOf(seen, (column) => column.size);
    return {
      jobRunId: id,
      jobId: job.id,
      name: job.name,
      number,
      at: startedAt.toISOString(),
      tableNames: scope.tables
        .filter(({ columns }) =>
          columns.some((column) => seen.some(({ columnId }) => columnId === column.id)),
        )
        .map(({ name }) => name),
      size,
      drawn,
      sampled,
      wrong,
      errors: errorsLeft({ size, sampled, wrong }),
    };
  });
});
