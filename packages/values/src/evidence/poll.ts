import { Tally, tallyIn } from './tally';

/** What a convention weighs, in values of the shape itself. */
const PRIOR_WEIGHT = 0.1;
/** The credit that an option keeps when the column's other shapes all speak against it. */
const DISSENT = 0.08;
const LABEL_WEIGHT = 10;
/** All that a shape's values can weigh against its labels. */
const MAX_WEIGHT_BESIDE_LABELS = 5;
const ROUNDS = 12;
/** Less doubt than this is none. */
const NEGLIGIBLE = 0.005;

export interface Verdict {
  readonly option: number;
  /** The chance that another option is right. */
  readonly doubt: number;
}

/** How many votes each set of options has, the sets being bit masks. */
type Votes = Tally<number>;

const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);

function toShares(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Each option's share, by expectation-maximisation: a vote for several is split as the shares stand. */
function sharesOf(votes: readonly (readonly [number, number])[], prior: readonly number[]): number[] {
  let shares = toShares(prior);
  const start = shares.map((share) => share * PRIOR_WEIGHT);
  for (let round = 0; round < ROUNDS && votes.length > 0; round++) {
    const weights = [...start];
    for (const [options, count] of votes) {
      const open = shares.map((share, option) => (options & (1 << option) ? share : 0));
      const total = sum(open) || 1;
      for (const [option, share] of open.entries()) weights[option] += (count * share) / total;
    }
    shares = toShares(weights);
  }
  return shares;
}

/**
 * Settles one question about a column, such as the order of day and month, once for each shape of value. Labels
 * count most, then the values of that shape which rule an option out, then other shapes and convention. Options are
 * numbered from 0, and a set of them is a bit mask.
 */
export class Poll {
  private readonly values = new Map<string, Votes>();
  private readonly labels = new Map<string, Votes>();
  private readonly shares = new Map<string, number[]>();

  constructor(
    /** How likely each option is for a shape, before any vote. Any positive weights will do. */
    private readonly conventionOf: (shape: string) => readonly number[],
    /** Whether one shape's answer is evidence for another's. */
    private readonly areShapesAlike = true,
  ) {}

  /** `count` values of a shape can be read only by these options. */
  vote(shape: string, options: number, count: number): void {
    if (options === 0) return;
    tallyIn(this.values, shape).add(options, count);
    this.shares.clear();
  }

  /** A labelled cell of a shape is right only by these options. */
  overrule(shape: string, options: number): void {
    if (options === 0) return;
    tallyIn(this.labels, shape).add(options, LABEL_WEIGHT);
    this.shares.clear();
  }

  private votesOf(shape: string): [number, number][] {
    const values = this.values.get(shape) ?? new Tally<number>();
    const labels = this.labels.get(shape);
    if (!labels) return [...values];
    const scale = Math.min(1, MAX_WEIGHT_BESIDE_LABELS / values.total);
    return [
      ...labels,
      ...Array.from(values, ([options, count]): [number, number] => [options, count * scale]),
    ];
  }

  private count(shape: string): number[] {
    const convention = this.conventionOf(shape);
    const others = this.areShapesAlike ? new Set([...this.values.keys(), ...this.labels.keys()]) : [];
    const elsewhere = sharesOf(
      [...others].flatMap((other) => (other === shape ? [] : this.votesOf(other))),
      convention.map(() => 1),
    );
    const shares = sharesOf(
      this.votesOf(shape),
      convention.map((weight, option) => weight * (elsewhere[option] + DISSENT)),
    );
    this.shares.set(shape, shares);
    return shares;
  }

  /** The likeliest of the options that a value leaves open, of which there must be one. */
  settle(shape: string, options = -1): Verdict {
    const shares = this.shares.get(shape) ?? this.count(shape);
    let [best, total] = [-1, 0];
    for (let option = 0; option < shares.length; option++) {
      if (!(options & (1 << option))) continue;
      total += shares[option];
      if (best < 0 || shares[option] > shares[best]) best = option;
    }
    const doubt = 1 - shares[best] / total;
    return { option: best, doubt: doubt > NEGLIGIBLE ? doubt : 0 };
  }
}

/** The set of the options that pass a test. */
export function optionsWhere<Option>(options: readonly Option[], test: (option: Option) => boolean): number {
  return options.reduce((mask, option, at) => (test(option) ? mask | (1 << at) : mask), 0);
}
