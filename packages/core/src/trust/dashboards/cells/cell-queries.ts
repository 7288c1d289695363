import { Prisma } from '../../../generated/client';
import { PERSON_KEY } from '../../../ledger/factor-sets';
import { IS_ACCEPTED, METHOD_REVIEWED } from '../compare-methods';
import { drawnIn } from '../get-audits';
import { opinionsIn } from '../get-validators';
import { AGE, doneIn, IS_OPEN, tasksIn } from '../get-workload';
import { allOf, judgedIn, type Scope, verdictsIn, workIn, writtenIn } from '../scope';
import type { CellQueries, Figure } from './figure';

const { sql } = Prisma;

function paged(
  { offset, limit }: Figure,
  fields: Prisma.Sql,
  from: Prisma.Sql,
  order = sql`3 DESC`,
): CellQueries {
  return {
    total: sql`SELECT count(*)::int AS total FROM ${from}`,
    page: sql`SELECT ${fields} FROM ${from} ORDER BY ${order}, 1, 2, 4, 5 OFFSET ${offset} LIMIT ${limit}`,
  };
}

const asJudged = ({ isRight }: Figure) => isRight !== undefined && sql`"isRight" = ${isRight}`;
const JUDGED_WORK = sql`"columnId", row, at, "workVersion", "verdictVersion", "isRight", NULL::text, 1`;
const VERDICT = sql`"columnId", row, "createdAt", NULL::int, verdicts.version, NULL::boolean, NULL::text, 1`;

function outcomes(scope: Scope, figure: Figure) {
  const { factorIds } = figure;
  const where = allOf(
    judgedIn(scope),
    asJudged(figure),
    factorIds && sql`"factorIds" && ${factorIds}::int[]`,
  );
  return paged(figure, JUDGED_WORK, sql`"Outcome" WHERE ${where}`);
}

function credits(scope: Scope, figure: Figure) {
  const { factorIds, userId, work } = figure;
  const where = allOf(
    judgedIn(scope),
    asJudged(figure),
    factorIds && sql`"factorId" = ANY (${factorIds}::int[])`,
    userId && sql`"factorId" IN (SELECT id FROM "Factor" WHERE key = ${PERSON_KEY + userId})`,
    work && sql`kind = ${work}::"WorkKind"`,
  );
  return paged(figure, JUDGED_WORK, sql`"Credit" WHERE ${where}`);
}

/** There may be millions, so their counts say which few batches hold the page. */
function work(scope: Scope, { show, factorIds, method, isRight, offset, limit }: Figure): CellQueries {
  const [table, size] =
    show === 'flags' ? [sql`"Flag"`, sql`"flagCount"`] : [sql`"Repair"`, sql`"repairCount"`];
  const counts = workIn(
    scope,
    allOf(
      sql`${size} > 0`,
      factorIds &&
        sql`"factorSetId" IN (SELECT id FROM "FactorSet" WHERE "factorIds" && ${factorIds}::int[])`,
      method && sql`c.kind = 'review' AND ${METHOD_REVIEWED} = ${method}`,
      method && isRight !== undefined && sql`${IS_ACCEPTED} = ${isRight}`,
    ),
  );
  return {
    total: sql`SELECT coalesce(sum(${size}), 0)::int AS total FROM ${counts}`,
    page: sql`
      SELECT "columnId", row, at, version, NULL::int, NULL::boolean, NULL::text, 1 FROM (
        SELECT "tableId", "columnId", version, "factorSetId", c."createdAt" AS at, ${size} AS size,
               sum(${size}) OVER (ORDER BY c."createdAt" DESC, version DESC, "columnId", "factorSetId") - ${size} AS start
        FROM ${counts}) AS batch,
      LATERAL (
        SELECT row FROM "Decision" d JOIN ${table} own USING ("columnId", row, version)
        WHERE (d."tableId", version, "columnId", own."factorSetId") = (batch."tableId", batch.version, batch."columnId", batch."factorSetId")
        ORDER BY row OFFSET greatest(0, ${offset}::int - start) LIMIT ${limit}) AS cells
      WHERE start + size > ${offset}::int AND start < ${offset}::bigint + ${limit}::int
      ORDER BY start, row LIMIT ${limit}`,
  };
}

function verdicts(scope: Scope, figure: Figure) {
  const where = allOf(writtenIn(scope), figure.userId && sql`c."authorId" = ${figure.userId}`);
  return paged(
    figure,
    VERDICT,
    sql`(SELECT v.*, c."createdAt" FROM ${verdictsIn(scope, where)}) AS verdicts`,
  );
}

/** Everyone's verdicts on the cells that this person and someone else have judged, cell by cell. */
function opinions(scope: Scope, figure: Figure) {
  const from = sql`(
    SELECT *, bool_or(${allOf(figure.userId && sql`"authorId" = ${figure.userId}`)}) OVER (PARTITION BY "columnId", row) AS "isOwn"
    FROM ${opinionsIn(scope)}) AS verdicts WHERE "isOwn"`;
  return paged(figure, VERDICT, from, sql`1`);
}

function audit(scope: Scope, figure: Figure) {
  const from = sql`${drawnIn(scope, figure.jobRunId ? [figure.jobRunId] : [])} WHERE ${allOf(asJudged(figure))}`;
  const fields = sql`"columnId", row, at, NULL::int, "verdictVersion", "isRight", NULL::text, 1`;
  return paged(figure, fields, from, sql`3 DESC NULLS LAST`);
}

function tasks(scope: Scope, figure: Figure) {
  const { show, userId, jobRunId, work, age } = figure;
  const isDone = show === 'done';
  const where = allOf(
    tasksIn(scope),
    isDone && doneIn(scope),
    show === 'open' && IS_OPEN,
    show === 'uncovered' && sql`${IS_OPEN} AND "assigneeId" IS NULL`,
    show === 'given' && sql`state <> 'dropped' AND "assigneeId" IS NOT NULL`,
    userId && sql`"assigneeId" = ${userId}`,
    jobRunId && sql`"jobRunId" = ${jobRunId}::uuid`,
    work && sql`kind::text = ${work}`,
    age !== undefined && sql`${AGE} = ${age}`,
  );
  const at = isDone ? sql`"closedAt"` : sql`"createdAt"`;
  const fields = sql`"columnId", row, ${at}, NULL::int, NULL::int, NULL::boolean, "assigneeId", greatest(1, cardinality(rows))`;
  return paged(figure, fields, sql`"Task" WHERE ${where}`, isDone ? sql`3 DESC, id` : sql`3, id`);
}

/** Each is built from the same conditions as the figure that it explains. */
export const CELL_QUERIES: Record<Figure['show'], (scope: Scope, figure: Figure) => CellQueries> = {
  outcomes,
  credits,
  verdicts,
  opinions,
  audit,
  flags: work,
  repairs: work,
  open: tasks,
  uncovered: tasks,
  done: tasks,
  given: tasks,
};
