import { Prisma } from '../../../generated/client';
import { PERSON_KEY } from '../../../ledger/factor-sets';
import { lookUp } from '../../../ledger/look-up';
import { WAS_ERROR } from '../../../work/picks/evidence';
import { opinionsIn } from '../../scores/validator-records';
import { IS_ACCEPTED, METHOD_REVIEWED } from '../compare-methods';
import { factorIdsIn, IS_OWN, repeatsIn, WORK } from '../count-work';
import { drawnIn } from '../get-audits';
import { AGE, doneIn, IS_OPEN, tasksIn } from '../get-workload';
import { allOf, judgedIn, type Scope, verdictsIn, workIn, writtenIn } from '../scope';
import { idsOf } from '../visible-sources';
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

const hasAny = (factorIds: readonly number[]) => sql`"factorIds" && ${factorIds}::int[]`;

/** Which outcomes speak of a source, at one kind of work or at any, and whether its own part in each was right. */
function partIn({ source, work, finderIds }: Figure) {
  if (!source) return { isOwn: allOf(), isRight: sql`"isRight"` };
  const [found, repaired] = [hasAny(source.idsFor.detect), hasAny(source.idsFor.repair)];
  if (work === 'detect') return { isOwn: found, isRight: WAS_ERROR };
  const isAsked = sql`"isRepair" AND (${WAS_ERROR} OR NOT ${hasAny(finderIds)})`;
  return {
    isOwn: work === 'repair' ? allOf(repaired, isAsked) : hasAny(idsOf(source)),
    isRight: sql`CASE WHEN ${repaired} THEN "isRight" ELSE ${WAS_ERROR} END`,
  };
}

function outcomes(scope: Scope, figure: Figure) {
  const { isOwn, isRight } = partIn(figure);
  const from = sql`(
    SELECT "columnId", row, at, "workVersion", "verdictVersion", ${isRight} AS "isRight"
    FROM "Outcome" o WHERE ${allOf(judgedIn(scope), isOwn)}) AS outcomes WHERE ${allOf(asJudged(figure))}`;
  return paged(figure, JUDGED_WORK, from);
}

function credits(scope: Scope, figure: Figure) {
  const { source, userId, work } = figure;
  const where = allOf(
    judgedIn(scope),
    asJudged(figure),
    source && sql`"factorId" = ANY (${idsOf(source)}::int[])`,
    userId && sql`"factorId" IN (SELECT id FROM "Factor" WHERE key = ${PERSON_KEY + userId})`,
    sql`kind <> 'validate'`,
    work && sql`kind = ${work}::"WorkKind"`,
  );
  return paged(figure, JUDGED_WORK, sql`"Credit" WHERE ${where}`);
}

/** There may be millions, so their counts say which few batches hold the page. */
function work(scope: Scope, { show, source, method, isRight, offset, limit }: Figure): CellQueries {
  const kind = show === 'flags' ? show : 'repairs';
  const { table, size } = WORK[kind];
  const condition = allOf(
    source &&
      sql`"factorSetId" IN (SELECT id FROM "FactorSet" WHERE ${hasAny(factorIdsIn(kind, source.factors))})`,
    method && sql`c.kind = 'review' AND ${METHOD_REVIEWED} = ${method}`,
    method && isRight !== undefined && sql`${IS_ACCEPTED} = ${isRight}`,
  );
  // A method's figures count the decisions made in review, even two on the same repair.
  const batches = sql`
    WITH repeats AS MATERIALIZED (
      SELECT "columnId", version, "factorSetId", array_agg(row) AS rows
      FROM (${repeatsIn(scope, kind, condition)}) AS repeats WHERE ${!method} GROUP BY 1, 2, 3),
    batches AS (
      SELECT "tableId", "columnId", version, "factorSetId", at, coalesce(rows, '{}') AS repeated,
             size - coalesce(cardinality(rows), 0) AS size
      FROM (SELECT w.*, c."createdAt" AS at, ${size} AS size FROM ${workIn(scope, allOf(sql`${size} > 0`, condition))}) AS counts
      LEFT JOIN repeats USING ("columnId", version, "factorSetId"))`;
  return {
    total: sql`${batches} SELECT coalesce(sum(size), 0)::int AS total FROM batches`,
    page: sql`${batches}
      SELECT "columnId", row, at, version, NULL::int, NULL::boolean, NULL::text, 1 FROM (
        SELECT *, sum(size) OVER (ORDER BY at DESC, version DESC, "columnId", "factorSetId") - size AS start
        FROM batches WHERE size > 0) AS batch,
      LATERAL (
        SELECT d.row FROM "Decision" d JOIN ${lookUp(table, 'd', 'd.version')} own ON ${IS_OWN}
        WHERE (d."tableId", d.version, d."columnId", own."factorSetId") = (batch."tableId", batch.version, batch."columnId", batch."factorSetId")
        EXCEPT SELECT unnest(repeated)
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
