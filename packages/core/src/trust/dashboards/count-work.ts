import { groupBy } from '@emend/table';
import { type Factor, Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { allOf, isCounted, isSeen, type Scope, workIn } from './scope';
import { sumOf } from './score';

const { sql } = Prisma;

/** The ledger's table of each, and its column in WorkCount. */
export const WORK = {
  flags: { table: 'Flag', size: sql`"flagCount"` },
  repairs: { table: 'Repair', size: sql`"repairCount"` },
} as const;
type Work = keyof typeof WORK;

/** For a Flag or Repair `own`: it is no copy that a step has made. WorkCount has only these. */
export const IS_OWN = sql`own."copyOf" = '{}'`;

/** A repair names whoever flagged its cell, but is not their work. */
export const factorIdsIn = (work: Work, factors: readonly Factor[]): number[] =>
  factors.filter(({ role }) => work === 'flags' || role !== 'detector').map(({ id }) => id);

/**
 * The flags or repairs that say again what an earlier one said of their cell, as a job's second run does, with the
 * factor sets of those `earlier` ones. Only work that meets the condition, which may name its changeset `c`, is seen.
 * Each cell is looked up by its key, so that the plan needs no statistics.
 */
export const repeatsIn = (scope: Scope, work: Work, condition = allOf()) => sql`
  SELECT cell.*, version, "factorSetId", earlier FROM (
    SELECT "columnId", row FROM ${Prisma.raw(`"${WORK[work].table}"`)} WHERE ${isSeen(scope)} GROUP BY 1, 2 HAVING count(*) > 1) AS cell,
  LATERAL (
    SELECT own.version, "factorSetId", array_agg("factorSetId") OVER (
      PARTITION BY d.value ORDER BY own.version ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier
    FROM ${Prisma.raw(`"${WORK[work].table}"`)} own JOIN "Decision" d USING ("columnId", row, version),
      LATERAL (SELECT * FROM "Changeset" WHERE ("tableId", version) = (d."tableId", d.version) LIMIT 1) AS c
    WHERE (own."columnId", own.row) = (cell."columnId", cell.row) AND ${allOf(IS_OWN, isCounted(scope), condition)}) AS said
  WHERE earlier IS NOT NULL`;

/** Gives a function that counts the distinct flags or repairs in which any of some factors had a hand. */
export async function readWorkCounter(db: Transaction, scope: Scope, work: Work) {
  const { size } = WORK[work];
  const [sets, repeats] = await Promise.all([
    db.$queryRaw<{ id: number; factorIds: number[]; count: number }[]>`
      SELECT id, "factorIds", count FROM "FactorSet" JOIN (
        SELECT "factorSetId" AS id, sum(${size})::int AS count
        FROM ${workIn(scope, sql`${size} > 0`)} GROUP BY 1) AS counts USING (id)`,
    db.$queryRaw<{ id: number; earlier: number[]; count: number }[]>`
      SELECT "factorSetId" AS id, earlier, count(*)::int FROM (${repeatsIn(scope, work)}) AS repeats GROUP BY 1, 2`,
  ]);
  const setsOf = groupBy(
    sets.flatMap((set) => set.factorIds.map((factorId) => ({ factorId, set }))),
    ({ factorId }) => factorId,
  );
  const repeatsOf = groupBy(repeats, ({ id }) => id);
  return (factorIds: readonly number[]): number => {
    const own = new Map(
      factorIds.flatMap((id) => setsOf.get(id) ?? []).map(({ set }) => [set.id, set.count]),
    );
    const repeated = (id: number) =>
      sumOf(repeatsOf.get(id) ?? [], ({ earlier, count }) =>
        earlier.some((set) => own.has(set)) ? count : 0,
      );
    return sumOf([...own], ([id, count]) => count - repeated(id));
  };
}
