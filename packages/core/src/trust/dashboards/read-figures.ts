import type { Tally } from '@emend/policy';
import { groupBy } from '@emend/table';
import type { Source } from '../../cleaning/factors/sources';
import { Prisma, type WorkKind } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { WAS_ERROR } from '../../work/picks/evidence';
import { factorIdsIn, readWorkCounter } from './count-work';
import { judgedIn, type Scope } from './scope';
import { totalScore } from './score';
import { slicesOf, trendOf } from './trend';

/** Stands for every factor at once. */
const EVERYONE = -1;

/** Some of a source's factors: all, or those of one table. */
type Groups = readonly Pick<Source, 'factors' | 'idsFor'>[];
type Placed<Figures> = Figures & { readonly place: number };

function membersOf(groups: Groups) {
  const members = groups.flatMap(({ factors, idsFor }, place) =>
    factors.map(({ id }) => ({ factorId: id, place, repairs: idsFor.repair.includes(id) })),
  );
  return Prisma.sql`json_to_recordset(${JSON.stringify(members)}::text::json) AS member ("factorId" int, place int, repairs bool)`;
}

/** Equal slices of the time from the first verdict to the last, and the outcomes in each. A finder answers only for the find. */
async function readSlices(db: Transaction, scope: Scope, groups: Groups) {
  const [{ first, last }] = await db.$queryRaw<{ first: Date | null; last: Date | null }[]>`
    SELECT min(at) AS first, max(at) AS last FROM "Outcome" WHERE ${judgedIn(scope)}`;
  if (!first || !last) return { slices: [], tallies: [] };
  const slices = slicesOf(first, last);
  const tallies = await db.$queryRaw<Placed<Tally & { slice: number }>[]>`
    WITH sets AS (
      SELECT row_number() OVER () AS id, "factorIds",
             width_bucket(at, ${slices.map(({ from }) => from)}::timestamp[]) - 1 AS slice,
             count(*) FILTER (WHERE "isRight") AS correct, count(*) FILTER (WHERE ${WAS_ERROR}) AS found, count(*) AS judged
      FROM "Outcome" o WHERE ${judgedIn(scope)} GROUP BY 2, 3)
    SELECT place, slice, sum(correct)::int AS correct, sum(judged)::int AS judged FROM (
      SELECT place, slice, judged, CASE WHEN bool_or(repairs) THEN correct ELSE found END AS correct
      FROM sets, unnest("factorIds") AS "factorId" JOIN ${membersOf(groups)} USING ("factorId")
      GROUP BY id, place, slice, judged, sets.correct, found) AS placed GROUP BY 1, 2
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

/** For each group of factors: Equation 2 and its trend, detection apart from repair, and amounts of work. */
export async function readFigures(db: Transaction, scope: Scope, groups: Groups) {
  const [{ slices, tallies }, credits, countFlags, countRepairs] = await Promise.all([
    readSlices(db, scope, groups),
    readCredits(db, scope, groups),
    readWorkCounter(db, scope, 'flags'),
    readWorkCounter(db, scope, 'repairs'),
  ]);
  const indexed = <Row extends Placed<object>>(rows: readonly Row[]) => {
    const byPlace = groupBy(rows, ({ place }) => place);
    return (place: number) => byPlace.get(place) ?? [];
  };
  const [talliesAt, creditsAt] = [indexed(tallies), indexed(credits)];
  const outcomesAt = (place: number) => ({
    score: totalScore(talliesAt(place)),
    trend: trendOf(slices, talliesAt(place)),
  });
  return {
    overall: outcomesAt(EVERYONE),
    figures: groups.map(({ factors }, place) => ({
      ...outcomesAt(place),
      detect: totalScore(creditsAt(place).filter(({ kind }) => kind === 'detect')),
      repair: totalScore(creditsAt(place).filter(({ kind }) => kind === 'repair')),
      flagCount: countFlags(factorIdsIn('flags', factors)),
      repairCount: countRepairs(factorIdsIn('repairs', factors)),
    })),
  };
}

export type Figures = Awaited<ReturnType<typeof readFigures>>['figures'][number];

export const hasFigures = ({ score, detect, repair, flagCount, repairCount }: Figures): boolean =>
  score.judged + detect.judged + repair.judged + flagCount + repairCount > 0;
