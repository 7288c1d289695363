import { hasBit } from '../../bit-set';
import type { Blame } from '../lessons/blame';
import type { Example } from '../lessons/example';
import type { SourceTrust } from '../lessons/source-trust';
import type { Lexicon, Value } from '../values/lexicon';
import type { Determinant } from './determinants';
import type { Tally } from './tally';

export interface GroupVotes {
  readonly tally: Tally;
  readonly leaders: readonly Value[];
  /** Differs whenever anything that went into the tally does. */
  readonly basis: string;
}

/** By group. Tallies outlive a round of labelling, and serve again while their basis is the same. */
export type TallyStore = Map<Determinant, (GroupVotes | undefined)[]>;

const LABEL_WEIGHT = 2;
/** For nulls, and for values that the labels have only ever shown to be wrong. */
export const DISTRUSTED_WEIGHT = 0.1;
const KNOWN_WRONG_WEIGHT = 0.01;
/** Sources copy from one another, so a good one must be able to outvote many. */
const SOURCE_SHARPNESS = 3;
/** Against the best source. A value that someone typed beats any source; one that they left may have been overlooked. */
const LABEL_AMONG_SOURCES = { corrected: 10, right: 0.5 };
/** A group proposes its few leading values. */
const MAX_LEADERS = 3;
export const MIN_LEADER_SHARE = 0.08;

interface Electorate {
  readonly lexicon: Lexicon;
  /** By row. */
  readonly examples: ReadonlyMap<number, Example>;
  readonly blame: Blame;
  readonly trust: SourceTrust | undefined;
  /** A bit for each row that is known to be wrong. */
  readonly knownErrors: Uint32Array | undefined;
}

function leadersOf(tally: Tally, lexicon: Lexicon): Value[] {
  const least = MIN_LEADER_SHARE * tally.total;
  const leaders: Value[] = [];
  for (let at = 0; at < tally.codes.length; at++)
    if (tally.weights[at] > least) leaders.push(lexicon.at(tally.codes[at]));
  if (tally.novel)
    for (const [text, weight] of tally.novel) if (weight > least) leaders.push(lexicon.of(text));
  if (leaders.length <= MAX_LEADERS) return leaders;
  return leaders.sort((a, b) => tally.weightOf(b) - tally.weightOf(a)).slice(0, MAX_LEADERS);
}

/** Each row votes for its label if it has one, and otherwise for its value. */
export class Votes {
  private readonly distrusted: number[] = [];
  private readonly trustedNulls: number[] = [];
  private readonly sourceWeights: Float64Array | undefined;
  private readonly labelWeights: { readonly corrected: number; readonly right: number };
  readonly basis: string;

  constructor(readonly electorate: Electorate) {
    const { examples, blame, trust } = electorate;
    const note = (codes: number[], { code }: Value) => codes.includes(code) || codes.push(code);
    for (const { value, truth } of examples.values()) {
      if (truth?.isNull && blame.timesRight(truth) > blame.timesWrong(truth)) note(this.trustedNulls, truth);
      const isOnlyWrong = blame.timesWrong(value) > 0 && blame.timesRight(value) === 0;
      if (isOnlyWrong && !value.isNull && value.count > 2 && blame.isShapeBlamed(value))
        note(this.distrusted, value);
    }
    this.sourceWeights = trust?.merits.map((merit) => Math.exp(SOURCE_SHARPNESS * merit));
    const best = this.sourceWeights && Math.max(...this.sourceWeights);
    this.labelWeights = best
      ? { corrected: LABEL_AMONG_SOURCES.corrected * best, right: LABEL_AMONG_SOURCES.right * best }
      : { corrected: LABEL_WEIGHT, right: LABEL_WEIGHT };
    this.basis = [this.distrusted, this.trustedNulls, trust?.column, trust?.merits].join(';');
  }

  isDistrustedNull({ isNull, code }: Value): boolean {
    return isNull && !this.trustedNulls.includes(code);
  }

  sourceWeight(row: number): number {
    const { trust } = this.electorate;
    return trust && this.sourceWeights ? this.sourceWeights[trust.sources[row]] : 1;
  }

  /** `example` is the row's label, if it has one. */
  weightOf(row: number, example: Example | undefined): number {
    const { lexicon, knownErrors } = this.electorate;
    if (example?.truth) {
      if (example.isAccepted) return this.sourceWeight(row);
      return example.verdict === 'right' ? this.labelWeights.right : this.labelWeights.corrected;
    }
    if (example?.verdict === 'wrong' || (knownErrors && hasBit(knownErrors, row))) return KNOWN_WRONG_WEIGHT;
    const code = lexicon.codes[row];
    const isDistrusted = hasBit(lexicon.profile.nulls, code)
      ? !this.trustedNulls.includes(code)
      : this.distrusted.includes(code);
    return (isDistrusted ? DISTRUSTED_WEIGHT : 1) * this.sourceWeight(row);
  }
}

/** The votes in each group of one determinant, counted when first asked for. */
export class Poll {
  private readonly groups: (GroupVotes | undefined)[];
  /** For the groups that have labelled rows. */
  private readonly bases = new Map<number, string>();

  constructor(
    readonly determinant: Determinant,
    /** The determinant's say, given the labels. */
    readonly weight: number,
    private readonly votes: Votes,
    store: TallyStore,
  ) {
    this.groups = store.get(determinant) ?? new Array(determinant.grouping.counts.length).fill(undefined);
    store.set(determinant, this.groups);
    for (const example of votes.electorate.examples.values()) {
      const group = determinant.grouping.groups[example.row];
      this.bases.set(group, `${this.bases.get(group) ?? votes.basis};${example.signature}`);
    }
  }

  private count(group: number, hasLabels: boolean): Tally {
    const { lexicon, examples } = this.votes.electorate;
    const { rows, starts, counts } = this.determinant.grouping;
    const { teller, codes } = lexicon;
    for (let at = starts[group]; at < starts[group] + counts[group]; at++) {
      const example = hasLabels ? examples.get(rows[at]) : undefined;
      const weight = this.votes.weightOf(rows[at], example);
      if (example?.truth) teller.addValue(example.truth, weight);
      else teller.add(codes[rows[at]], weight);
    }
    return teller.finish();
  }

  in(group: number): GroupVotes {
    const labelledBasis = this.bases.get(group);
    const basis = labelledBasis ?? this.votes.basis;
    const known = this.groups[group];
    if (known !== undefined && known.basis === basis) return known;
    const tally = this.count(group, labelledBasis !== undefined);
    const votes = { tally, leaders: leadersOf(tally, this.votes.electorate.lexicon), basis };
    this.groups[group] = votes;
    return votes;
  }
}
