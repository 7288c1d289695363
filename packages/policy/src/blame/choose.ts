import { informationOnNext, informationOnOne } from './information';
import type { FactorSet } from './model';
import { indexFactors, samplePosterior } from './posterior';

export type Strategy = 'broad' | 'isolate' | 'doubtful' | 'audit';

/** Cells that could be validated, and that are alike for this purpose. */
interface Pool {
  readonly factors: readonly number[];
  /** From 0 to 1. Only `doubtful` orders by it; elsewhere the lower one wins a tie. */
  readonly confidence: number;
  readonly cells: number;
}

export interface ValidationRequest {
  readonly strategy: Strategy;
  /** The most cells to choose. */
  readonly budget: number;
  readonly pools: readonly Pool[];
  /** The verdicts so far, for `broad` and `isolate`. */
  readonly evidence: readonly FactorSet[];
  /** For `isolate`: ask only about this factor's cells. */
  readonly suspect?: number;
  readonly random: () => number;
}

/** Takes the pool of most worth, time after time. Worth only falls, so a stale value is an upper bound. */
function greedily(
  { pools, budget }: ValidationRequest,
  worth: (pool: number) => number,
  take: (pool: number) => void,
) {
  const left = pools.map(({ cells }) => cells);
  const bound = Float64Array.from(pools, ({ cells }, pool) => (cells > 0 ? worth(pool) : -1));
  const chosen: number[] = [];
  for (let best = 0; chosen.length < budget && pools.length > 0; ) {
    if (bound[best] >= 0) bound[best] = worth(best);
    for (let pool = 0; pool < pools.length; pool++) {
      if (bound[pool] < bound[best] || bound[pool] < 0) continue;
      bound[pool] = worth(pool);
      if ((bound[pool] - bound[best] || pools[best].confidence - pools[pool].confidence) > 0) best = pool;
    }
    if (bound[best] < 0) break;
    chosen.push(best);
    take(best);
    if (--left[best] <= 0) bound[best] = -1;
  }
  return chosen;
}

/** §6, case 1: most factors for each verdict, where a factor counts for less the more verdicts it has. */
function broad(request: ValidationRequest): number[] {
  const { factors, numberOf, members } = indexFactors(request.pools);
  const verdicts = new Float64Array(factors.length);
  for (const set of request.evidence) {
    for (const factor of set.factors) {
      const at = numberOf.get(factor);
      if (at !== undefined) verdicts[at] += set.right + set.wrong;
    }
  }
  return greedily(
    request,
    (pool) => members[pool].reduce((sum, factor) => sum + 1 / (1 + verdicts[factor]), 0),
    (pool) => {
      for (const factor of members[pool]) verdicts[factor]++;
    },
  );
}

/** §6, case 2: most expected information, discounted by what the batch already asks about the same doubts. */
function isolate(request: ValidationRequest): number[] {
  const { pools, suspect, random } = request;
  const evidence = request.evidence.filter(({ right, wrong }) => right + wrong > 0);
  const index = indexFactors([...evidence, ...pools]);
  const posterior = samplePosterior(evidence, index, random);
  const members = index.members
    .slice(evidence.length)
    .map((own) => (suspect === undefined ? own : own.filter((factor) => index.factors[factor] !== suspect)));
  const onNext = informationOnNext(posterior);
  const bits = members.map((own, pool) => {
    if (suspect === undefined) return onNext(own);
    return pools[pool].factors.includes(suspect) ? informationOnOne(posterior, own) : -1;
  });
  const doubt = posterior.faulty.map((chance) => chance * (1 - chance) + Number.EPSILON);
  const doubts = members.map((own) => own.reduce((sum, factor) => sum + doubt[factor], 0));
  const asked = new Float64Array(doubt.length);
  return greedily(
    request,
    (pool) =>
      bits[pool] / members[pool].reduce((sum, one) => sum + (asked[one] * doubt[one]) / doubts[pool], 1),
    (pool) => {
      for (const factor of members[pool]) asked[factor]++;
    },
  );
}

/** §3.1: the least certain cells first. */
function doubtful({ pools, budget }: ValidationRequest): number[] {
  const chosen: number[] = [];
  for (const pool of [...pools.keys()].sort((a, b) => pools[a].confidence - pools[b].confidence)) {
    for (let cell = 0; cell < pools[pool].cells && chosen.length < budget; cell++) chosen.push(pool);
  }
  return chosen;
}

/** Every cell is equally likely. The order is random too, so an audit that stops early is still uniform. */
function audit({ pools, budget, random }: ValidationRequest): number[] {
  let total = 0;
  const ends = pools.map(({ cells }) => {
    total += cells;
    return total;
  });
  const drawn = new Set<number>();
  while (drawn.size < Math.min(budget, total)) drawn.add(Math.floor(random() * total));
  const poolOf = new Map<number, number>();
  let pool = 0;
  for (const cell of [...drawn].sort((a, b) => a - b)) {
    while (ends[pool] <= cell) pool++;
    poolOf.set(cell, pool);
  }
  return [...drawn].map((cell) => poolOf.get(cell) as number);
}

const STRATEGIES = { broad, isolate, doubtful, audit };

/** An index into `pools` for each cell to validate, best first. The caller draws that pool's cell at random. */
export function chooseToValidate(request: ValidationRequest): number[] {
  return STRATEGIES[request.strategy](request);
}
