/**
 * The model's features, each with the mean and the spread of its weight before any label. The means are fitted by
 * `npm run bench:prior`. The spreads are chosen: they say how far one table's labels may move a weight.
 */
export const PRIOR = {
  /** These count towards every explanation but "right as it is". */
  shared: {
    bias: [-0.01, 0.7],
    /** How far the errors found in labelled rows fall short of a usual table's, in logs. */
    cleanTable: [-1.07, 0.1],
    isNull: [4.46, 1.5],
    /** How few rows have this null. */
    rareNull: [0.16, 0.15],
    /** In logs: the columns that are null along with this one, as they tend to be. */
    nullCompany: [-2.02, 1.2],
    /** The labels' log-odds against the value's text, its shape and its worst character. */
    valueBlame: [1.33, 0.3],
    shapeBlame: [1.32, 0.3],
    characterBlame: [1.68, 0.3],
    /** What labels said of the same value in the same group. */
    precedent: [2.6, 0.5],
    poorSource: [0.82, 0.3],
    /** Each is −log of the share of rows that are at least as unusual in that way. */
    rareShape: [-0.08, 0.15],
    rareForm: [0.35, 0.1],
    rareSpelling: [0.16, 0.15],
    rareCharacter: [0.14, 0.15],
    rareValue: [-0.1, 0.15],
    /** It occurs once, in a column where new values are rare. */
    stray: [0.07, 0.12],
    outlier: [0.94, 0.3],
    /** A repeat in a column whose values are nearly all different. */
    repeatedKey: [2.11, 0.5],
    /** The value turns up in many groups that do not share it. */
    scattered: [2.23, 0.5],
    /** The columns that depend on this one hold what this value does not go with. */
    clash: [0.95, 0.15],
    /** The value has another cell as a part, or is part of one, as the column's values usually are. */
    embedded: [-3.66, 0.5],
    /** The row's arithmetic comes out right, or a reference table has this very value. */
    confirmed: [-4, 0.3],
    /** It breaks one of the dataset's rules; or its row is shifted, and pushed its own value off the end. */
    breaksRule: [3, 0.7],
    displaced: [8, 0.3],
  },
  /** The value has taken the place of the candidate. */
  replaced: {
    bias: [-3.31, 1],
    /** How much less, or more, the cell's groups expect its value than the column does. */
    against: [0.29, 0.2],
    agrees: [-0.46, 0.2],
    /** Of the candidate, given the groups. */
    logShare: [2.26, 0.2],
    margin: [0.24, 0.3],
    /** The groups prefer the candidate, weighed by how much they usually agree. */
    outvoted: [2.17, 1.5],
    /** The value is rare, and resembles the candidate. */
    similar: [2.03, 0.5],
    /** Between two like spellings that each occur once: how much likelier the candidate's is. */
    betterSpelled: [0.3, 0.1],
    /** The candidate occurs only once. */
    loneCandidate: [-0.3, 0.3],
    /** The candidate's shape has only ever been labelled wrong. */
    wrongShape: [-1.85, 0.6],
    /** See `Dirtiness`. */
    columnErrors: [0.34, 0.15],
    toNull: [1.72, 0.7],
    fromNull: [1.06, 0.5],
    oddCandidate: [-0.46, 0.2],
    blamedCandidate: [-0.89, 0.2],
    candidateClash: [-0.74, 0.1],
    candidateFit: [0.4, 0.1],
    embeddedGain: [0.96, 0.5],
  },
  /** The value is a typo of the candidate. */
  typo: {
    bias: [-4.75, 1],
    /** The candidate, mistyped this way, against the value as it is. */
    likelihoodRatio: [0.49, 0.15],
    margin: [0.7, 0.2],
    countRatio: [1, 0.2],
    /** No row holds the candidate. */
    unseen: [0.11, 0.7],
    columnTypos: [0.69, 0.15],
    onlyDigits: [-3.13, 0.7],
    /** In logs. Short values are often an edit apart by chance. */
    length: [0.3, 0.2],
    /** How much commoner the candidate's form is, and the word that it mends; and that word's length. */
    formGain: [0.08, 0.1],
    wordGain: [0.5, 0.15],
    wordLength: [0.72, 0.2],
    /** How usual this kind of edit is in the labelled rows. */
    typoHabit: [0.56, 0.2],
    /** The blame of a character that the candidate is rid of. */
    clearedBlame: [0.2, 0.2],
    oddCandidate: [-0.65, 0.2],
    blamedCandidate: [-0.54, 0.2],
    candidateClash: [-0.46, 0.1],
    candidateFit: [0.21, 0.1],
    embeddedGain: [1.02, 0.5],
  },
  /** A rule that the corrections taught gives the candidate. See `RuleOutput`. */
  rule: {
    bias: [-3.51, 1],
    odds: [2.2, 0.3],
    contested: [-2.05, 0.7],
    reach: [-2.03, 0.7],
    /** The rule has one example; and on top of that, writes more than it reads. */
    lone: [-0.84, 0.3],
    invents: [-1.18, 0.5],
    /** It changes letters or digits, and all its examples could have been typos. */
    couldBeTypo: [-1.4, 0.5],
    /** All its examples keep their meaning. */
    tidies: [0.67, 0.5],
    /** How much likelier the row is with the candidate than with the value. */
    plausible: [0.15, 0.15],
    margin: [0.08, 0.2],
    unseen: [1.34, 0.5],
  },
  /** A sum or product that holds in most rows gives the candidate. */
  computed: {
    bias: [-1.46, 1],
    isResult: [0.52, 0.7],
    /** How much more this term's column gains by its change than either other term's would. */
    lead: [0.7, 0.15],
  },
  /** The value is wrong, and none of the candidates is right. */
  unknown: {
    bias: [-5.64, 1],
    against: [0.55, 0.15],
    agrees: [-0.19, 0.2],
    /** Of all the values that are neither the cell's nor a replacement. */
    logShare: [0.94, 0.2],
    columnErrors: [0.39, 0.15],
    /** The chance that a row of this column has a value of its own. */
    novelty: [0.49, 0.3],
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
export const PRIOR_SPREADS = Float64Array.from(ALL, ([, spread]) => spread);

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
export const COMPUTED = blockOf('computed');
export const UNKNOWN = blockOf('unknown');
