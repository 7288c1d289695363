import { type FactorSet, splitByQuestion } from '@emend/policy';
import type { Question, Source } from '../../cleaning/factors/sources';
import { Prisma } from '../../generated/client';
import { PERSON_KEY } from '../../ledger/factor-sets';
import type { Transaction } from '../../platform/services/database';

/** For an Outcome `o`: the value that was flagged or replaced was indeed wrong. */
export const WAS_ERROR = Prisma.sql`(CASE WHEN o."isRight" OR NOT o."isRepair" THEN o."isRight" ELSE
  (SELECT before FROM "Repair" WHERE ("columnId", row, version) = (o."columnId", o.row, o."workVersion"))
  IS DISTINCT FROM (
    SELECT coalesce("rightValue", CASE WHEN NOT "isOldWrong" THEN "oldValue" END) FROM "Verdict"
    WHERE ("columnId", row, version) = (o."columnId", o.row, o."verdictVersion")) END)`;

/** For an Outcome `o`: how sure its flags were. A repair commits to its cell, and so has none. */
const CONFIDENCE = Prisma.sql`(CASE WHEN NOT o."isRepair" THEN (
  SELECT round(max(confidence) * 20) / 20 FROM "Flag"
  WHERE ("columnId", row) = (o."columnId", o.row) AND version >= o."workVersion" AND version < o."verdictVersion") END)`;

interface Outcomes {
  readonly factorIds: number[];
  readonly isRepair: boolean;
  readonly confidence: number | null;
  readonly right: number;
  readonly badRepairs: number;
  readonly falseAlarms: number;
}

/** The outcomes that meet a condition, counted for each set of factors. */
export const readOutcomes = (db: Transaction, condition: Prisma.Sql) => db.$queryRaw<Outcomes[]>`
  WITH judged AS MATERIALIZED (
    SELECT "factorIds", "isRepair", "isRight", ${CONFIDENCE} AS confidence, ${WAS_ERROR} AS "wasError"
    FROM "Outcome" o WHERE ${condition})
  SELECT "factorIds", "isRepair", confidence, count(*) FILTER (WHERE "isRight")::int AS right,
         count(*) FILTER (WHERE "wasError" AND NOT "isRight")::int AS "badRepairs",
         count(*) FILTER (WHERE NOT "wasError")::int AS "falseAlarms"
  FROM judged GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;

/** Blame falls on suspects. A suspect is a source at one kind of work, in all tables, and has this number. */
const suspectOf = (id: number, question: Question) => 2 * id + Number(question === 'repair');
export const readSuspect = (suspect: number) =>
  ({ id: suspect >> 1, question: suspect % 2 ? 'repair' : 'detect' }) as const;

type Known = Pick<Source, 'factors' | 'idsFor'>;

/** Gives the suspects among some factors, for one question. */
export function suspectFinder(sources: readonly Known[]) {
  const byFactor = (question: Question) =>
    new Map(
      sources.flatMap(({ factors, idsFor }) =>
        idsFor[question].map((id) => [id, suspectOf(factors[0].id, question)]),
      ),
    );
  const suspects = { detect: byFactor('detect'), repair: byFactor('repair') };
  return (factorIds: readonly number[], question: Question): number[] =>
    [...new Set(factorIds.flatMap((id) => suspects[question].get(id) ?? []))].sort((a, b) => a - b);
}

/** What the outcomes say of each set of suspects. Read the sources after the outcomes, so that none is missing. */
export function evidenceOf(outcomes: readonly Outcomes[], sources: readonly Known[]): FactorSet[] {
  const suspectsIn = suspectFinder(sources);
  const ruleIds = new Set(
    sources.flatMap(({ factors }) => factors.flatMap(({ role, id }) => (role === 'rule' ? id : []))),
  );
  const reporterIds = new Set(
    sources.flatMap(({ factors }) =>
      factors.flatMap(({ key, id }) => (key.startsWith(PERSON_KEY) ? id : [])),
    ),
  );
  // A rule flags every cell that may be the one at fault, and says how likely each is. A person means each report.
  const isHedged = (ids: number[]) =>
    ids.some((id) => ruleIds.has(id)) && !ids.some((id) => reporterIds.has(id));
  return splitByQuestion(
    outcomes.map(({ factorIds, isRepair, confidence, ...counts }) => ({
      ...counts,
      finders: suspectsIn(factorIds, 'detect'),
      repairers: isRepair ? suspectsIn(factorIds, 'repair') : [],
      confidence: confidence !== null && isHedged(factorIds) ? confidence : 1,
    })),
  );
}
