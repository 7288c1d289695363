/**
 * The model's features, each with the mean and the spread of its weight before any label. The means are fitted by
 * `npm run bench:prior`. The spreads are chosen: they say how far one table's labels may move a weight.
 */
export const PRIOR = {
  /** These count towards every explanation but "right as it is". */
  shared: {
    bias: [-0.05, 0.7],
    isNull: [4.17, 1.5],
    /** How few rows have this null. */
    rareNull: [0.13, 0.15],
    /** In logs: the columns that are null along with this one, as they tend to be. */
    nullCompany: [-1, 1.2],
    /** The labels' log-odds against the value's text, its shape and its worst character. */
    valueBlame: [1.61, 0.3],
    shapeBlame: [0.89, 0.3],
    characterBlame: [1.41, 0.3],
    /** What labels said of the same value in the same group. */
    precedent: [2.56, 0.5],
    poorSource: [0.64, 0.3],
    /** Each is −log of the share of rows that are at least as unusual in that way. */
    rareShape: [0.01, 0.15],
    rareForm: [0.37, 0.1],
    rareSpelling: [0.17, 0.15],
    rareCharacter: [0.16, 0.15],
    rareValue: [-0.05, 0.15],
    /** It occurs once, in a column where new values are rare. */
    stray: [0.1, 0.12],
    outlier: [0.8, 0.3],
    /** A repeat in a column whose values are nearly all different. */
    repeatedKey: [1.88, 0.5],
    /** The value turns up in many groups that do not share it. */
    scattered: [1.92, 0.5],
    /** The columns that depend on this one hold what this value does not go with. */
    clash: [0.74, 0.15],
    /** The value has another cell as a part, or is part of one, as the column's values usually are. */
    embedded: [-3.08, 0.5],
  },
  /** The value has taken the place of the candidate. */
  replaced: {
    bias: [-3.72, 1],
    /** How much less, or more, the cell's groups expect its value than the column does. */
    against: [0.27, 0.2],
    agrees: [-0.31, 0.2],
    /** Of the candidate, given the groups. */
    logShare: [1.93, 0.2],
    margin: [0.38, 0.3],
    /** The groups prefer the candidate, weighed by how much they usually agree. */
    outvoted: [1.94, 1.5],
    /** The value is rare, and resembles the candidate. */
    similar: [1.88, 0.5],
    /** Between two like spellings that each occur once: how much likelier the candidate's is. */
    betterSpelled: [0.32, 0.1],
    /** The candidate occurs only once. */
    loneCandidate: [-0.59, 0.3],
    /** How much more scattered the value is than the candidate. */
    scatterGap: [1, 0.6],
    toNull: [0.71, 0.7],
    fromNull: [0.78, 0.5],
    oddCandidate: [-0.53, 0.2],
    blamedCandidate: [-0.86, 0.2],
    candidateClash: [-0.66, 0.1],
    candidateFit: [0.34, 0.1],
    embeddedGain: [1.07, 0.5],
  },
  /** The value is a typo of the candidate. */
  typo: {
    bias: [-5.12, 1],
    /** The candidate, mistyped this way, against the value as it is. */
    likelihoodRatio: [0.49, 0.15],
    margin: [0.53, 0.2],
    countRatio: [1.07, 0.2],
    /** No row holds the candidate. */
    unseen: [-0.28, 0.7],
    onlyDigits: [-3.36, 0.7],
    /** In logs. Short values are often an edit apart by chance. */
    length: [0.26, 0.2],
    /** How much commoner the candidate's form is, and the word that it mends; and that word's length. */
    formGain: [0.08, 0.1],
    wordGain: [0.46, 0.15],
    wordLength: [0.54, 0.2],
    /** How usual this kind of slip is in the labelled rows. */
    slipHabit: [0.68, 0.2],
    /** The blame of a character that the candidate is rid of. */
    clearedBlame: [0.2, 0.2],
    oddCandidate: [-0.55, 0.2],
    blamedCandidate: [-0.52, 0.2],
    candidateClash: [-0.44, 0.1],
    candidateFit: [0.15, 0.1],
    embeddedGain: [1, 0.5],
  },
  /** A rule that the corrections taught gives the candidate. See `RuleOutput`. */
  rule: {
    bias: [-2.1, 1],
    odds: [1.62, 0.3],
    contested: [-2.6, 0.7],
    reach: [-3.02, 0.7],
    /** The rule has one example; and on top of that, writes more than it reads. */
    lone: [-0.85, 0.3],
    invents: [-1.18, 0.5],
    /** It changes letters or digits, and all its examples could have been typos. */
    slip: [-1.49, 0.5],
    /** How much likelier the row is with the candidate than with the value. */
    plausible: [0.11, 0.15],
    margin: [0.19, 0.2],
    unseen: [1.11, 0.5],
  },
  /** The value is wrong, and none of the candidates is right. */
  unknown: {
    bias: [-5.89, 1],
    against: [0.5, 0.15],
    agrees: [-0.25, 0.2],
    /** Of all the values that are neither the cell's nor a replacement. */
    logShare: [0.47, 0.2],
    /** The chance that a row of this column has a value of its own. */
    novelty: [0.34, 0.3],
  },
} as const;

/** A run of the weight vector. */
export interface Block {
  readonly kind: keyof typeof PRIOR;
  readonly start: number;
  readonly width: number;
}

const KINDS = Object.keys(PRIOR) as Block['kind'][];
const ALL = KINDS.flatMap((kind): (readonly [mean: number, spread: number])[] => Object.values(PRIOR[kind]));

export const WEIGHT_COUNT = ALL.length;
export const PRIOR_MEANS = Float64Array.from(ALL, ([mean]) => mean);
export const PRIOR_SPREADS = Float64Array.from(ALL, ([, spread]) => spread * Number(process.env.SP ?? 1));

const widthOf = (kind: Block['kind']) => Object.keys(PRIOR[kind]).length;

function blockOf<Kind extends Block['kind']>(kind: Kind) {
  const start = KINDS.slice(0, KINDS.indexOf(kind)).reduce((sum, earlier) => sum + widthOf(earlier), 0);
  const places = Object.fromEntries(Object.keys(PRIOR[kind]).map((name, place) => [name, place]));
  return { kind, start, width: widthOf(kind), places: places as Record<keyof (typeof PRIOR)[Kind], number> };
}

export const SHARED = blockOf('shared');
export const REPLACED = blockOf('replaced');
export const TYPO = blockOf('typo');
export const RULE = blockOf('rule');
export const UNKNOWN = blockOf('unknown');
