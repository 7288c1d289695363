import { type Blame, blame, type FactorSet, type Tally } from '@emend/policy';
import { seededRandom } from '@emend/table';
import { counted, figure, listed } from '@emend/text/words';
import type { Question } from '../../cleaning/factors/sources';
import { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase } from '../../platform/use-case';
import { evidenceOf, readOutcomes, readSuspect, suspectFinder } from '../../work/picks/evidence';
import { authoriseScope, judgedIn, type Scope, scopeSchema, workIn } from './scope';
import { scoreOf, sumOf } from './score';
import { readVisibleSources, sourceOf } from './visible-sources';

/** On a handful of verdicts, a person is listed only above this chance. */
const LITTLE_DOUBT = 0.95;

const readRepairSets = (db: Transaction, scope: Scope) => db.$queryRaw<Pick<FactorSet, 'factors'>[]>`
  SELECT "factorIds" AS factors FROM "FactorSet"
  WHERE id IN (SELECT "factorSetId" FROM ${workIn(scope, Prisma.sql`"repairCount" > 0`)})`;

const wrongOf = ({ correct, judged }: Tally) => figure(judged - correct);
const wrongAmong = (tally: Tally) => `${wrongOf(tally)} of ${figure(tally.judged)}`;

const tallyOf = (sets: readonly FactorSet[]): Tally => ({
  correct: sumOf(sets, ({ right }) => right),
  judged: sumOf(sets, ({ right, wrong }) => right + wrong),
});

const FAILINGS = { detect: 'Saw an error where there was none', repair: 'Gave a wrong value' };

function describeEvidence(
  { tally, withSuspects, withoutSuspects }: Blame,
  question: Question,
  all: Tally,
): string {
  const rest = { correct: all.correct - tally.correct, judged: all.judged - tally.judged };
  const own = `${FAILINGS[question]} in ${wrongOf(tally)} of ${counted(tally.judged, 'judged cell')}`;
  const compared = rest.judged > 0 ? `${own}, against ${wrongAmong(rest)} elsewhere.` : `${own}.`;
  if (withSuspects.judged === 0) return compared;
  if (withoutSuspects.judged === 0) return `${compared} Another suspect had a hand in every one.`;
  return `${compared} Away from other suspects, wrong in ${wrongAmong(withoutSuspects)}.`;
}

/** Why a rule can have many false alarms and still be sound. */
function describeHedging({ factor }: Blame, evidence: readonly FactorSet[]): string {
  const own = evidence.filter(({ factors }) => factors.includes(factor));
  const expected = Math.round(
    sumOf(own, ({ right, wrong, confidence = 1 }) => (right + wrong) * (1 - confidence)),
  );
  return expected === 0
    ? ''
    : ` It flags every cell that may be at fault, so about ${figure(expected)} would be expected even if it is sound.`;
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
    ? `Always works together with ${listed(names)}, so they cannot be told apart.`
    : `Verdicts so far cannot tell this apart from ${listed(names)}.`;
}

/** Whoever found or repaired wrongly, by the chance that the fault is theirs. */
export const getCulprits = defineUseCase(scopeSchema, async (context, input) => {
  const { db } = context;
  const scope = await authoriseScope(context, input);
  const outcomes = await readOutcomes(db, judgedIn(scope));
  const sources = await readVisibleSources(db, scope);
  const evidence = evidenceOf(outcomes, sources);
  const ranking = blame(evidence, seededRandom(1));
  const repairs = ranking.some(({ twins }) => twins.length > 0) ? await readRepairSets(db, scope) : [];
  const suspectsIn = suspectFinder(sources);
  const profileOf = (suspect: number) => sourceOf(sources, readSuspect(suspect).id).profile;

  const culprits = (['detect', 'repair'] as const).flatMap((question) => {
    const isAsked = (suspect: number) => readSuspect(suspect).question === question;
    const all = tallyOf(evidence.filter(({ factors }) => isAsked(factors[0])));
    const teams = repairs.map(({ factors }) => suspectsIn(factors, question));
    return ranking
      .filter(({ factor }) => isAsked(factor))
      .map((blamed) => ({
        ...profileOf(blamed.factor),
        work: question,
        probability: blamed.probability,
        /** That this one is at fault, or one that it cannot be told from. */
        groupProbability: blamed.groupProbability,
        score: scoreOf(blamed.tally),
        evidence: describeEvidence(blamed, question, all) + describeHedging(blamed, evidence),
        twins: describeTwins(
          blamed,
          blamed.twins.map((twin) => profileOf(twin).name),
          teams,
        ),
      }));
  });
  return {
    overall: scoreOf({
      correct: sumOf(outcomes, ({ right }) => right),
      judged: sumOf(outcomes, ({ right, badRepairs, falseAlarms }) => right + badRepairs + falseAlarms),
    }),
    culprits: culprits
      .filter(({ score }) => score.correct < score.judged)
      .filter(
        ({ kind, score, probability }) => kind !== 'person' || score.isRanked || probability > LITTLE_DOUBT,
      )
      .sort((a, b) => b.probability - a.probability || a.name.localeCompare(b.name)),
  };
});
