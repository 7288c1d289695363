/** All the repairs that have exactly these factors, counted by verdict. A factor is any number. */
export interface FactorSet {
  readonly factors: readonly number[];
  readonly right: number;
  readonly wrong: number;
  readonly unjudged: number;
  /** The share that its factors expected to be right, if not all: a rule may flag both sides of a conflict. */
  readonly confidence?: number;
}

/** A factor may have either fault, or both. With the grave one alone, a rule that is wrong a third of the time would pass. */
export const FAULTS = [
  { prior: 0.01, spoils: 0.3 },
  { prior: 0.03, spoils: 0.8 },
] as const;
export const [MILD, GRAVE] = FAULTS.keys();

/** The share of repairs that go wrong although every factor is sound. */
const LEAK = 0.04;
const VERDICT_ERROR = 0.05;

/** Noisy-OR: the chance that a repair is judged right, given how many faults of each kind its factors have. */
export function chanceOfRight(mild: number, grave: number, confidence = 1): number {
  const isRight =
    confidence * (1 - LEAK) * (1 - FAULTS[MILD].spoils) ** mild * (1 - FAULTS[GRAVE].spoils) ** grave;
  return VERDICT_ERROR + (1 - 2 * VERDICT_ERROR) * isRight;
}
