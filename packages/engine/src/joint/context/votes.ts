import { hasBit } from '../../bit-set';
import type { Blame } from '../lessons/blame';
import type { Example } from '../lessons/example';
import type { SourceTrust } from '../lessons/source-trust';
import type { Lexicon, Value } from '../values/lexicon';
import type { Determinant } from './determinants';
import { Tally } from './tally';

export interface GroupVotes {
  readonly tally: Tally;
  readonly leaders: readonly Value[];
}

/** Tallies outlive a round of labelling, and serve again while all that went into them is the same. */
export type TallyStore = Map<Determinant, Map<number, GroupVotes & { readonly basis: string }>>;

const LABEL_WEIGHT = 2;
/** For nulls, and for values that the labels have only ever shown to be wrong. */
const DISTRUSTED_WEIGHT = 0.1;
const KNOWN_WRONG_WEIGHT = 0.01;
/** Sources copy from one another, so a good one must be able to outvote many. */
const SOURCE_SHARPNESS = 2;
const LABEL_OVER_BEST_SOURCE = 10;

interface Electorate {
  readonly lexicon: Lexicon;
  readonly examples: ReadonlyMap<number, Example>;
  readonly blame: Blame;
  readonly trust: SourceTrust | undefined;
  /** A bit for each row that is known to be wrong. */
  readonly knownErrors: Uint32Array | undefined;
  readonly store: TallyStore;
}

/** Each row votes for its label if it has one, and otherwise for its value. */
export class Votes {
  private readonly distrusted = new Set<number>();
  private readonly trustedNulls = new Set<number>();
  private readonly sourceWeights: Float64Array | undefined;
  private readonly labelWeight: number;
  private readonly basis: string;
  private readonly labelledBases = new Map<Determinant, Map<number, string>>();

  constructor(private readonly electorate: Electorate) {
    const { examples, blame, trust } = electorate;
    for (const { value, truth } of examples.values()) {
      if (truth?.isNull && blame.timesRight(truth) > blame.timesWrong(truth))
        this.trustedNulls.add(truth.code);
      const isOnlyWrong = blame.timesWrong(value) > 0 && blame.timesRight(value) === 0;
      if (isOnlyWrong && value.count > 2 && blame.isShapeBlamed(value)) this.distrusted.add(value.code);
    }
    this.sourceWeights = trust?.merits.map((merit) => Math.exp(SOURCE_SHARPNESS * merit));
    this.labelWeight = this.sourceWeights
      ? LABEL_OVER_BEST_SOURCE * Math.max(...this.sourceWeights)
      : LABEL_WEIGHT;
    this.basis = [[...this.distrusted], [...this.trustedNulls], trust?.column, trust?.merits].join(';');
  }

  isDistrusted(code: number): boolean {
    const isNull = code >= 0 && hasBit(this.electorate.lexicon.profile.nulls, code);
    return isNull ? !this.trustedNulls.has(code) : this.distrusted.has(code);
  }

  sourceWeight(row: number): number {
    const { trust } = this.electorate;
    return trust && this.sourceWeights ? this.sourceWeights[trust.sources[row]] : 1;
  }

  /** `example` is the row's label, if it has one. */
  weightOf(row: number, example: Example | undefined): number {
    const { lexicon, knownErrors } = this.electorate;
    if (example?.truth) return example.isAccepted ? this.sourceWeight(row) : this.labelWeight;
    if (example?.verdict === 'wrong' || (knownErrors && hasBit(knownErrors, row))) return KNOWN_WRONG_WEIGHT;
    return (this.isDistrusted(lexicon.codes[row]) ? DISTRUSTED_WEIGHT : 1) * this.sourceWeight(row);
  }

  /** For each group with labelled rows, a text that differs whenever their votes do. */
  private basesFor(determinant: Determinant): Map<number, string> {
    let bases = this.labelledBases.get(determinant);
    if (!bases) {
      bases = new Map();
      for (const example of this.electorate.examples.values()) {
        const group = determinant.grouping.groups[example.row];
        const vote = JSON.stringify([example.row, example.truth?.text, this.weightOf(example.row, example)]);
        bases.set(group, (bases.get(group) ?? this.basis) + vote);
      }
      this.labelledBases.set(determinant, bases);
    }
    return bases;
  }

  private count({ grouping }: Determinant, group: number, hasLabels: boolean): Tally {
    const { lexicon, examples } = this.electorate;
    const tally = new Tally();
    const end = grouping.starts[group] + grouping.counts[group];
    // Most rows agree with the one before, and share its update of the tally.
    let key: number | string = -1;
    let pending = 0;
    for (let at = grouping.starts[group]; at < end; at++) {
      const row = grouping.rows[at];
      const example = hasLabels ? examples.get(row) : undefined;
      const truth = example?.truth;
      const vote = truth ? (truth.code < 0 ? truth.text : truth.code) : lexicon.codes[row];
      if (vote !== key && pending > 0) {
        tally.add(key, pending);
        pending = 0;
      }
      key = vote;
      pending += this.weightOf(row, example);
    }
    tally.add(key, pending);
    return tally;
  }

  in(determinant: Determinant, group: number): GroupVotes {
    const { store, lexicon } = this.electorate;
    const labelledBasis = this.basesFor(determinant).get(group);
    const basis = labelledBasis ?? this.basis;
    const groups = store.get(determinant) ?? new Map();
    const known = groups.get(group);
    if (known?.basis === basis) return known;
    const tally = this.count(determinant, group, labelledBasis !== undefined);
    const leaders = tally
      .leaders()
      .map((key) => (typeof key === 'string' ? lexicon.of(key) : lexicon.at(key)));
    const votes = { tally, leaders, basis };
    store.set(determinant, groups.set(group, votes));
    return votes;
  }
}
