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
import type { CellQueries, Figure, FigureKey } from './figure';

const { sql, raw, join } = Prisma;

/** By a time, newest first unless told, and then by numbers, which together tell every line apart. */
interface Order {
  readonly at: Prisma.Sql;
  readonly isOldestFirst?: boolean;
  readonly ties: readonly string[];
}

const keyIn = ({ at, ties }: Order) =>
  sql`json_build_array((extract(epoch FROM ${at}) * 1000)::bigint, ${raw(ties.join())})`;

/** The lines that come after a key, or with `isInclusive`, from it on. */
function following({ at, ties, isOldestFirst }: Order, after?: FigureKey, isInclusive = false): Prisma.Sql {
  if (!after) return allOf();
  const time = sql`${new Date(after[0])}::timestamp`;
  const given = join(ties.map((_, place) => sql`${after[place + 1] ?? 0}::int`));
  return sql`(${at} ${raw(isOldestFirst ? '>' : '<')} ${time}
    OR ${at} = ${time} AND (${raw(ties.join())}) ${raw(isInclusive ? '>=' : '>')} (${given}))`;
}

const orderBy = ({ at, ties, isOldestFirst }: Order) =>
  sql`${at} ${raw(isOldestFirst ? 'ASC' : 'DESC')}, ${raw(ties.join())}`;

function paged({ after, limit }: Figure, fields: Prisma.Sql, from: Prisma.Sql, order: Order): CellQueries {
  return {
    total: sql`SELECT count(*)::int AS total FROM ${from}`,
    page: sql`SELECT ${fields}, ${keyIn(order)} FROM (
      SELECT * FROM (SELECT * FROM ${from}) AS lines WHERE ${following(order, after)} ORDER BY ${orderBy(order)} LIMIT ${limit + 1}) AS page
      ORDER BY ${orderBy(order)}`,
  };
}

const CELL = ['"columnId"', 'row'];
const BY_WORK = { at: sql`at`, ties: [...CELL, '"workVersion"', '"verdictVersion"'] };
const BY_VERDICT = { at: sql`"createdAt"`, ties: [...CELL, 'version'] };
const NO_TIME = sql`'epoch'::timestamp`;

const asJudged = ({ isRight }: Figure) => isRight !== undefined && sql`"isRight" = ${isRight}`;
const JUDGED_WORK = sql`"columnId", row, at, "workVersion", "verdictVersion", "isRight", NULL::text, 1`;
const VERDICT = sql`"columnId", row, "createdAt", NULL::int, version, NULL::boolean, NULL::text, 1`;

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
  return paged(figure, JUDGED_WORK, from, BY_WORK);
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
  const ties = [...BY_WORK.ties, '"factorId"', `(kind = 'repair')::int`];
  return paged(figure, JUDGED_WORK, sql`"Credit" WHERE ${where}`, { ...BY_WORK, ties });
}

/** There may be millions, so their counts say which few batches hold the page. */
function work(scope: Scope, { show, source, method, isRight, after, limit }: Figure): CellQueries {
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
  const byBatch = { at: sql`at`, ties: ['-version', '"columnId"', '"factorSetId"'] };
  const byCell = { ...byBatch, ties: [...byBatch.ties, 'row'] };
  return {
    total: sql`${batches} SELECT coalesce(sum(size), 0)::int AS total FROM batches`,
    // The batch that the key is in may have any number left, so it does not count towards the page.
    page: sql`${batches}
      SELECT "columnId", row, at, version, NULL::int, NULL::boolean, NULL::text, 1, ${keyIn(byCell)} FROM (
        SELECT *, coalesce(sum(size) FILTER (WHERE "isWhole") OVER (ORDER BY ${orderBy(byBatch)}) - size, 0) AS start
        FROM (SELECT *, ${following(byBatch, after)} AS "isWhole" FROM batches) AS marked
        WHERE size > 0 AND ${following(byBatch, after, true)}) AS batch,
      LATERAL (
        SELECT d.row FROM "Decision" d JOIN ${lookUp(table, 'd', 'd.version')} own ON ${IS_OWN}
        WHERE (d."tableId", d.version, d."columnId", own."factorSetId") = (batch."tableId", batch.version, batch."columnId", batch."factorSetId")
          AND d.row > CASE WHEN "isWhole" THEN -1 ELSE ${after?.[4] ?? 0}::int END
        EXCEPT SELECT unnest(repeated)
        ORDER BY row LIMIT ${limit + 1}) AS cells
      WHERE start <= ${limit}::int
      ORDER BY ${orderBy(byCell)} LIMIT ${limit + 1}`,
  };
}

function verdicts(scope: Scope, figure: Figure) {
  const where = allOf(writtenIn(scope), figure.userId && sql`c."authorId" = ${figure.userId}`);
  return paged(
    figure,
    VERDICT,
    sql`(SELECT v.*, c."createdAt" FROM ${verdictsIn(scope, where)}) AS verdicts`,
    BY_VERDICT,
  );
}

/** Everyone's verdicts on the cells that this person and someone else have judged, cell by cell. */
function opinions(scope: Scope, figure: Figure) {
  const from = sql`(
    SELECT *, bool_or(${allOf(figure.userId && sql`"authorId" = ${figure.userId}`)}) OVER (PARTITION BY "columnId", row) AS "isOwn"
    FROM ${opinionsIn(scope)}) AS verdicts WHERE "isOwn"`;
  return paged(figure, VERDICT, from, { ...BY_VERDICT, at: NO_TIME });
}

function audit(scope: Scope, figure: Figure) {
  const from = sql`${drawnIn(scope, figure.jobRunId ? [figure.jobRunId] : [])} WHERE ${allOf(asJudged(figure))}`;
  const fields = sql`"columnId", row, at, NULL::int, "verdictVersion", "isRight", NULL::text, 1`;
  return paged(figure, fields, from, { at: sql`coalesce(at, ${NO_TIME})`, ties: CELL });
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
  return paged(figure, fields, sql`"Task" WHERE ${where}`, { at, isOldestFirst: !isDone, ties: ['id'] });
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
