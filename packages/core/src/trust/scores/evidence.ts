import type { FactorSet } from '@emend/policy';
import { groupBy } from '@emend/table';
import type { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { Party } from '../factors';

type Tallied = Omit<FactorSet, 'unjudged'>;

/** The outcomes that meet a condition, counted for each set of factors. */
export const readTallies = (db: Transaction, condition: Prisma.Sql) => db.$queryRaw<Tallied[]>`
  SELECT "factorIds" AS factors, count(*) FILTER (WHERE "isRight")::int AS right,
         count(*) FILTER (WHERE NOT "isRight")::int AS wrong
  FROM "Outcome" WHERE ${condition} GROUP BY 1 ORDER BY 1`;

export type PartiesIn = (factorIds: readonly number[]) => number[];

/** Blame falls on parties, each of which has a factor for every table and role. */
export function partyFinder(parties: readonly Pick<Party, 'factors'>[]): PartiesIn {
  const partyIds = new Map(parties.flatMap(({ factors }) => factors.map(({ id }) => [id, factors[0].id])));
  return (factorIds) => [...new Set(factorIds.flatMap((id) => partyIds.get(id) ?? []))].sort((a, b) => a - b);
}

export const evidenceOf = (tallies: readonly Tallied[], partiesIn: PartiesIn): FactorSet[] =>
  [...groupBy(tallies, ({ factors }) => `${partiesIn(factors)}`).values()].map((alike) => ({
    factors: partiesIn(alike[0].factors),
    right: alike.reduce((sum, { right }) => sum + right, 0),
    wrong: alike.reduce((sum, { wrong }) => sum + wrong, 0),
    unjudged: 0,
  }));
