import { type Blame, blame, type FactorSet, type Tally } from '@emend/policy';
import { seededRandom } from '@emend/table';
import { counted, figure, listed } from '@emend/text/words';
import { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase } from '../../platform/use-case';
import { evidenceOf, partyFinder, readTallies } from '../scores/evidence';
import { authoriseScope, judgedIn, type Scope, scopeSchema, workIn } from './scope';
import { scoreOf, sumOf } from './score';
import { partyOf, readSeenParties } from './seen-parties';

const readRepairSets = (db: Transaction, scope: Scope) => db.$queryRaw<Pick<FactorSet, 'factors'>[]>`
  SELECT "factorIds" AS factors FROM "FactorSet"
  WHERE id IN (SELECT "factorSetId" FROM ${workIn(scope, Prisma.sql`"repairCount" > 0`)})`;

const wrongOf = ({ correct, judged }: Tally) => figure(judged - correct);
const wrongAmong = (tally: Tally) => `${wrongOf(tally)} of ${figure(tally.judged)}`;

function describeEvidence({ tally, withSuspects, withoutSuspects }: Blame, all: Tally): string {
  const rest = { correct: all.correct - tally.correct, judged: all.judged - tally.judged };
  const own = `Wrong in ${wrongOf(tally)} of ${counted(tally.judged, 'judged cell')}`;
  const compared = rest.judged > 0 ? `${own}, against ${wrongAmong(rest)} elsewhere.` : `${own}.`;
  if (withSuspects.judged === 0) return compared;
  if (withoutSuspects.judged === 0) return `${compared} Another suspect had a hand in every one.`;
  return `${compared} Away from other suspects, wrong in ${wrongAmong(withoutSuspects)}.`;
}

function describeTwins(
  { factor, twins }: Blame,
  names: string[],
  repairs: readonly number[][],
): string | null {
  if (twins.length === 0) return null;
  const group = [factor, ...twins];
  const touched = repairs.filter((set) => group.some((one) => set.includes(one)));
  const isInseparable = touched.length > 0 && touched.every((set) => group.every((one) => set.includes(one)));
  return isInseparable
    ? `Always repairs together with ${listed(names)}, so they cannot be told apart.`
    : `Verdicts so far cannot tell this apart from ${listed(names)}.`;
}

/** Whoever had a hand in something wrong, by the chance that the fault is theirs. A person needs more than a handful of verdicts. */
export const getCulprits = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const tallies = await readTallies(db, judgedIn(scope));
  // Afterwards, so that every factor in them is known.
  const parties = await readSeenParties(db, scope);
  const partiesIn = partyFinder(parties);
  const evidence = evidenceOf(tallies, partiesIn);
  const all = {
    correct: sumOf(evidence, ({ right }) => right),
    judged: sumOf(evidence, ({ right, wrong }) => right + wrong),
  };
  const ranking = blame(evidence, seededRandom(1));
  const hasTwins = ranking.some(({ twins }) => twins.length > 0);
  const repairs = hasTwins ? (await readRepairSets(db, scope)).map(({ factors }) => partiesIn(factors)) : [];
  const nameOf = (id: number) => partyOf(parties, id).face.name;

  const culprits = ranking.map((blamed) => ({
    ...partyOf(parties, blamed.factor).face,
    probability: blamed.probability,
    /** That this one is at fault, or one that it cannot be told from. */
    groupProbability: blamed.groupProbability,
    score: scoreOf(blamed.tally),
    evidence: describeEvidence(blamed, all),
    twins: describeTwins(blamed, blamed.twins.map(nameOf), repairs),
  }));
  return {
    overall: scoreOf(all),
    culprits: culprits
      .filter(({ kind, score }) => score.correct < score.judged && (kind !== 'person' || score.isRanked))
      .sort((a, b) => b.probability - a.probability || a.name.localeCompare(b.name)),
  };
});
