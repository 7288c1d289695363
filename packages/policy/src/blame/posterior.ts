import { Chain, logChances } from './chain';
import type { FactorSet } from './model';

/** The factors of some sets, numbered from 0. */
export interface FactorIndex {
  readonly factors: readonly number[];
  readonly numberOf: ReadonlyMap<number, number>;
  /** By set. */
  readonly members: readonly (readonly number[])[];
}

export function indexFactors(sets: readonly Pick<FactorSet, 'factors'>[]): FactorIndex {
  const numberOf = new Map<number, number>();
  const members = sets.map(({ factors }) => {
    const own: number[] = [];
    for (const factor of factors) {
      const number = numberOf.get(factor) ?? numberOf.size;
      if (number === numberOf.size) numberOf.set(factor, number);
      if (!own.includes(number)) own.push(number);
    }
    return own;
  });
  return { factors: [...numberOf.keys()], numberOf, members };
}

const MAX_SWEEPS = 1024;
const MIN_SWEEPS = 64;
const WARM_UP = 8;
/** Large inputs get fewer sweeps, and relocate in fewer of them: a dashboard must not wait. */
const MAX_EFFORT = 400_000;
const SETS_PER_RELOCATION = 100;
export const WORDS = MAX_SWEEPS / 32;

export interface Posterior {
  /** By factor: the chance that it has a fault. */
  readonly faulty: Float64Array;
  /** By group: the chance that any of its factors has. */
  readonly anyFaulty: Float64Array;
  /** By fault, `WORDS` words: a bit for each sweep that ended with it present. */
  readonly samples: Int32Array;
  readonly sweeps: number;
}

/**
 * Gibbs sampling. Chances are means of conditional chances rather than of samples (Rao–Blackwell),
 * which is far less noisy. `groupOf` numbers each factor's group, below the number of factors.
 */
export function samplePosterior(
  evidence: readonly FactorSet[],
  { factors, members }: FactorIndex,
  random: () => number,
  groupOf: readonly number[] = [...factors.keys()],
): Posterior {
  const judged = evidence
    .map(({ right, wrong, confidence }, set) => ({
      members: members[set],
      right,
      wrong,
      logs: logChances(confidence),
    }))
    .filter(({ right, wrong }) => right + wrong > 0);
  const chain = new Chain(factors.length, judged);
  const { isPresent, logOdds } = chain;
  chain.climb();

  const faulty = new Float64Array(factors.length);
  const anyFaulty = new Float64Array(factors.length);
  const inGroup = new Int32Array(factors.length);
  const groupFaults = new Int32Array(factors.length);
  for (const group of groupOf) groupFaults[group] += 2;
  const samples = new Int32Array(isPresent.length * WORDS);
  const relocateEvery = 1 + Math.floor(judged.length / SETS_PER_RELOCATION);
  let sweep = -WARM_UP;
  for (; sweep < MAX_SWEEPS && (sweep < MIN_SWEEPS || chain.effort < MAX_EFFORT); sweep++) {
    if (sweep % relocateEvery === 0) chain.relocate(random);
    chain.effort += 2 * isPresent.length;
    inGroup.fill(0);
    for (let fault = 0; fault < isPresent.length; fault++) inGroup[groupOf[fault >> 1]] += isPresent[fault];
    for (let fault = 0; fault < isPresent.length; fault++) {
      const group = groupOf[fault >> 1];
      const chance = 1 / (1 + Math.exp(-logOdds[fault]));
      const others = inGroup[group] - isPresent[fault];
      if (Number(random() < chance) !== isPresent[fault]) chain.flip(fault);
      inGroup[group] = others + isPresent[fault];
      if (sweep < 0) continue;
      faulty[fault >> 1] += (isPresent[fault ^ 1] ? 1 : chance) / 2;
      anyFaulty[group] += (others > 0 ? 1 : chance) / groupFaults[group];
      samples[fault * WORDS + (sweep >> 5)] |= isPresent[fault] << (sweep & 31);
    }
  }
  const mean = (total: number) => Math.min(1, total / sweep);
  return { faulty: faulty.map(mean), anyFaulty: anyFaulty.map(mean), samples, sweeps: sweep };
}
