import type { Tally } from '@emend/policy';
import { groupBy } from '@emend/table';
import { Prisma, type WorkKind } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { judgedIn, type Scope, workIn } from './scope';
import { sumOf, totalScore } from './score';
import { slicesOf, trendOf } from './trend';

/** Stands for every factor at once. */
const EVERYONE = -1;

type Groups = readonly (readonly number[])[];
type Placed<Figures> = Figures & { readonly place: number };

const membersOf = (groups: Groups) => Prisma.sql`
  unnest(${groups.flat()}::int[], ${groups.flatMap((ids, place) => ids.map(() => place))}::int[])
  AS member ("factorId", place)`;

/** These fields of `sets`, once for each group that has a factor in the set, however many it has. */
const byGroup = (groups: Groups, fields: Prisma.Sql) => Prisma.sql`(
  SELECT DISTINCT id, place, ${fields}
  FROM sets, unnest("factorIds") AS "factorId" JOIN ${membersOf(groups)} USING ("factorId")) AS placed`;

/** Equal slices of the time from the first verdict to the last, and the outcomes in each. */
async function readOutcomes(db: Transaction, scope: Scope, groups: Groups) {
  const [{ first, last }] = await db.$queryRaw<{ first: Date | null; last: Date | null }[]>`
    SELECT min(at) AS first, max(at) AS last FROM "Outcome" WHERE ${judgedIn(scope)}`;
  if (!first || !last) return { slices: [], tallies: [] };
  const slices = slicesOf(first, last);
  const tallies = await db.$queryRaw<Placed<Tally & { slice: number }>[]>`
    WITH sets AS (
      SELECT row_number() OVER () AS id, "factorIds",
             width_bucket(at, ${slices.map(({ from }) => from)}::timestamp[]) - 1 AS slice,
             count(*) FILTER (WHERE "isRight") AS correct, count(*) AS judged
      FROM "Outcome" WHERE ${judgedIn(scope)} GROUP BY 2, 3)
    SELECT place, slice, sum(correct)::int AS correct, sum(judged)::int AS judged
    FROM ${byGroup(groups, Prisma.sql`slice, correct, judged`)} GROUP BY 1, 2
    UNION ALL SELECT ${EVERYONE}::int, slice, sum(correct)::int, sum(judged)::int FROM sets GROUP BY 2`;
  return { slices, tallies };
}

const readCredits = (db: Transaction, scope: Scope, groups: Groups) => db.$queryRaw<
  Placed<Tally & { kind: WorkKind }>[]
>`
  SELECT place, kind::text, correct, judged FROM (
    SELECT "factorId", kind, count(*) FILTER (WHERE "isRight")::int AS correct, count(*)::int AS judged
    FROM "Credit" WHERE ${judgedIn(scope)} GROUP BY 1, 2) AS credits
  JOIN ${membersOf(groups)} USING ("factorId")`;

const readWork = (db: Transaction, scope: Scope, groups: Groups) => db.$queryRaw<
  Placed<{ flags: number; repairs: number }>[]
>`
  WITH sets AS (
    SELECT id, "factorIds", flags, repairs FROM "FactorSet" JOIN (
      SELECT "factorSetId" AS id, sum("flagCount") AS flags, sum("repairCount") AS repairs
      FROM ${workIn(scope)} GROUP BY 1) AS counts USING (id))
  SELECT place, sum(flags)::int AS flags, sum(repairs)::int AS repairs
  FROM ${byGroup(groups, Prisma.sql`flags, repairs`)} GROUP BY 1`;

/** For each group of factors: Equation 2 and its trend, detection apart from repair, and amounts of work. */
export async function readFigures(db: Transaction, scope: Scope, groups: Groups) {
  const [{ slices, tallies }, credits, work] = await Promise.all([
    readOutcomes(db, scope, groups),
    readCredits(db, scope, groups),
    readWork(db, scope, groups),
  ]);
  const indexed = <Row extends Placed<object>>(rows: readonly Row[]) => {
    const byPlace = groupBy(rows, ({ place }) => place);
    return (place: number) => byPlace.get(place) ?? [];
  };
  const [talliesAt, creditsAt, workAt] = [indexed(tallies), indexed(credits), indexed(work)];
  const outcomesAt = (place: number) => ({
    score: totalScore(talliesAt(place)),
    trend: trendOf(slices, talliesAt(place)),
  });
  return {
    overall: outcomesAt(EVERYONE),
    figures: groups.map((_, place) => ({
      ...outcomesAt(place),
      detect: totalScore(creditsAt(place).filter(({ kind }) => kind === 'detect')),
      repair: totalScore(creditsAt(place).filter(({ kind }) => kind === 'repair')),
      flagCount: sumOf(workAt(place), ({ flags }) => flags),
      repairCount: sumOf(workAt(place), ({ repairs }) => repairs),
    })),
  };
}

export type Figures = Awaited<ReturnType<typeof readFigures>>['figures'][number];

export const hasFigures = ({ score, detect, repair, flagCount, repairCount }: Figures): boolean =>
  score.judged + detect.judged + repair.judged + flagCount + repairCount > 0;
