import type { Tally } from '../scores';
import type { FactorSet } from './model';
import { type FactorIndex, indexFactors, samplePosterior } from './posterior';

export interface Blame {
  readonly factor: number;
  /** The posterior chance that this factor is faulty. */
  readonly probability: number;
  /** The factors that take part in exactly the same repairs. No verdict can tell them from this one. */
  readonly twins: readonly number[];
  /** The chance that this factor or a twin is faulty. */
  readonly groupProbability: number;
  /** Verdicts on all its repairs: the sum of the next two. */
  readonly tally: Tally;
  /** Verdicts on the repairs that it shares with a suspect other than its twins. */
  readonly withSuspects: Tally;
  readonly withoutSuspects: Tally;
  readonly unjudged: number;
}

/** From this `groupProbability`, a factor counts as a suspect in the evidence on others. */
const SUSPECT = 0.5;

/** By factor: the factors that occur in exactly the same sets, itself included. */
function twinsOf({ factors, members }: FactorIndex): number[][] {
  const setsOf = factors.map((): number[] => []);
  members.forEach((own, set) => {
    for (const factor of own) setsOf[factor].push(set);
  });
  return setsOf.map((sets) =>
    members[sets[0]].filter(
      (other) => setsOf[other].length === sets.length && setsOf[other].every((set, i) => set === sets[i]),
    ),
  );
}

/** Every factor, likeliest culprit first, under a noisy-OR model in which any number of them may be faulty. */
export function blame(evidence: readonly FactorSet[], random: () => number): Blame[] {
  const sets = evidence.filter(({ right, wrong, unjudged }) => right + wrong + unjudged > 0);
  const index = indexFactors(sets);
  const twins = twinsOf(index);
  const groupOf = twins.map(([first]) => first);
  const { faulty, anyFaulty } = samplePosterior(sets, index, random, groupOf);

  const counts = index.factors.map(() => ({
    tally: { correct: 0, judged: 0 },
    withSuspects: { correct: 0, judged: 0 },
    withoutSuspects: { correct: 0, judged: 0 },
    unjudged: 0,
  }));
  sets.forEach(({ right, wrong, unjudged }, set) => {
    const suspects = index.members[set].filter((factor) => anyFaulty[groupOf[factor]] >= SUSPECT);
    for (const factor of index.members[set]) {
      const own = counts[factor];
      const isShared = suspects.some((other) => groupOf[other] !== groupOf[factor]);
      const part = isShared ? own.withSuspects : own.withoutSuspects;
      part.correct += right;
      part.judged += right + wrong;
      own.tally.correct += right;
      own.tally.judged += right + wrong;
      own.unjudged += unjudged;
    }
  });

  return index.factors
    .map((factor, at) => ({
      factor,
      // Twins are equally likely, whichever of them the sampler happened to favour.
      probability: twins[at].reduce((sum, twin) => sum + faulty[twin], 0) / twins[at].length,
      twins: twins[at].filter((twin) => twin !== at).map((twin) => index.factors[twin]),
      groupProbability: anyFaulty[groupOf[at]],
      ...counts[at],
    }))
    .sort((a, b) => b.groupProbability - a.groupProbability || a.factor - b.factor);
}
