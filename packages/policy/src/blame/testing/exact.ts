import { chanceOfRight, FAULTS, type FactorSet } from '../model';

/** The package has no generator of its own, and imports none. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const set = (factors: number[], right = 0, wrong = 0, unjudged = 0) => ({
  factors,
  right,
  wrong,
  unjudged,
});

/** The posterior of every combination of faults among factors 0 to `count` − 1, by enumeration. */
export function everyWorld(count: number, evidence: FactorSet[]) {
  const worlds = Array.from({ length: 4 ** count }, (_, bits) => {
    const has = (factor: number, kind: number) => (bits >> (2 * factor + kind)) & 1;
    const faults = (factors: readonly number[], kind: number) =>
      factors.filter((one) => has(one, kind)).length;
    const right = (factors: readonly number[]) => chanceOfRight(faults(factors, 0), faults(factors, 1));
    let weight = 1;
    for (let factor = 0; factor < count; factor++) {
      for (const [kind, { prior }] of FAULTS.entries()) weight *= has(factor, kind) ? prior : 1 - prior;
    }
    for (const one of evidence)
      weight *= right(one.factors) ** one.right * (1 - right(one.factors)) ** one.wrong;
    return { weight, right, isFaulty: (factor: number) => has(factor, 0) + has(factor, 1) > 0 };
  });
  const total = worlds.reduce((sum, { weight }) => sum + weight, 0);
  return (value: (world: (typeof worlds)[number]) => number | boolean) =>
    worlds.reduce((sum, world) => sum + world.weight * Number(value(world)), 0) / total;
}
