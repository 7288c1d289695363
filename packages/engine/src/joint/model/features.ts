/**
 * The model's features, each with the mean and the spread of its weight before any label. The means are fitted by
 * `bench/fit-prior.ts`. The spreads are chosen: they say how far one table's labels may move a weight.
 */
export const PRIOR = {
  /** Count towards every explanation but "right as it is". */
  shared: {
    bias: [0.03, 0.7],
    isNull: [3.65, 1.5],
    valueBlame: [1.25, 0.3],
    shapeBlame: [0.81, 0.3],
    characterBlame: [1.07, 0.3],
    poorSource: [0.29, 0.3],
    rareShape: [0.16, 0.15],
    rareForm: [0.29, 0.1],
    rareSpelling: [0.15, 0.15],
    rareCharacter: [0.25, 0.15],
    outlier: [0.91, 0.3],
    rareValue: [0.06, 0.15],
    repeatedKey: [1.5, 0.5],
    precedent: [2.07, 0.5],
  },
  /** The value has taken the place of another. */
  replaced: {
    bias: [-3.35, 1],
    against: [0.62, 0.2],
    agrees: [-0.28, 0.2],
    logShare: [1.47, 0.2],
    margin: [0.15, 0.3],
    outvoted: [2.05, 1.5],
    similar: [1.48, 0.5],
    oddCandidate: [-0.31, 0.2],
  },
  /** The value is a typo of another. */
  typo: {
    bias: [-5.05, 1],
    likelihoodRatio: [0.63, 0.15],
    margin: [0.42, 0.2],
    countRatio: [0.8, 0.2],
    gain: [0.09, 0.1],
    unseen: [-0.99, 0.7],
    onlyDigits: [-3.3, 0.7],
    oddCandidate: [-0.42, 0.2],
  },
  /** A rule that the corrections taught gives the right value. */
  rule: {
    bias: [-1.99, 1],
    odds: [1.48, 0.3],
    plausible: [0.3, 0.15],
    margin: [0.54, 0.2],
    contested: [-1.96, 0.7],
    unseen: [0.13, 0.5],
  },
  /** The value is wrong, and none of the candidates is right. */
  unknown: {
    bias: [-6.2, 1],
    against: [0.6, 0.15],
    agrees: [-0.17, 0.2],
    logShare: [0.15, 0.2],
  },
} as const;

export type Block = keyof typeof PRIOR;
export type ExplanationKind = Exclude<Block, 'shared'>;

const ENTRIES = Object.entries(PRIOR).flatMap(([block, features]) =>
  Object.entries(features).map(([name, [mean, spread]]) => ({ block, name, mean, spread })),
);

// A vector of weights holds the blocks end to end, and features are listed in the order above.
export const WEIGHT_COUNT = ENTRIES.length;
export const PRIOR_MEANS = Float64Array.from(ENTRIES, ({ mean }) => mean);
export const PRIOR_SPREADS = Float64Array.from(ENTRIES, ({ spread }) => spread);
export const BLOCK_START = Object.fromEntries(
  Object.keys(PRIOR).map((block) => [block, ENTRIES.findIndex((entry) => entry.block === block)]),
) as Record<Block, number>;
