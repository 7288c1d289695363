import { groupBy } from '@emend/table';
import type { Example } from '../lessons/example';
import type { Lexicon } from '../values/lexicon';
import { Recent } from '../values/recent';
import type { Value } from '../values/value';
import type { Determinant } from './determinant';
import type { Tally } from './tally';
import type { Votes } from './votes';

/** A group proposes its few leading values. */
const MAX_LEADERS = 3;
export const MIN_LEADER_SHARE = 0.08;

export class GroupVotes {
  readonly leaders: Value[] = [];

  constructor(
    readonly tally: Tally,
    lexicon: Lexicon,
    /** That of the `Votes` that it was counted with. */
    readonly basis: string,
  ) {
    const { leaders } = this;
    const { codes, weights, novel } = tally;
    const least = MIN_LEADER_SHARE * tally.total;
    for (let at = 0; at < codes.length; at++) if (weights[at] > least) leaders.push(lexicon.at(codes[at]));
    if (novel) for (const [text, weight] of novel) if (weight > least) leaders.push(lexicon.of(text));
    if (leaders.length > MAX_LEADERS)
      leaders.sort((a, b) => tally.weightOf(b) - tally.weightOf(a)).splice(MAX_LEADERS);
  }
}

/** By group, as if no row were labelled. These outlive a round of labelling, and serve while their basis holds. */
export type TallyStore = Map<Determinant, Recent<GroupVotes>>;

/** The votes in each group of one determinant, counted when first asked for. */
export class Poll {
  private readonly unlabelled: Recent<GroupVotes>;
  private readonly labelled = new Map<number, GroupVotes>();

  constructor(
    readonly determinant: Determinant,
    /** The determinant's say, given the labels. */
    readonly weight: number,
    private readonly votes: Votes,
    store: TallyStore,
  ) {
    const { groups, counts } = determinant.grouping;
    this.unlabelled = store.get(determinant) ?? new Recent(counts.length);
    store.set(determinant, this.unlabelled);
    const byGroup = groupBy(votes.electorate.examples.values(), ({ row }) => groups[row]);
    for (const [group, examples] of byGroup)
      this.labelled.set(group, this.amend(this.count(group).tally, examples));
  }

  in(group: number): GroupVotes {
    return this.labelled.get(group) ?? this.count(group);
  }

  private count(group: number): GroupVotes {
    const { votes } = this;
    const known = this.unlabelled.get(group);
    if (known !== undefined && known.basis === votes.basis) return known;
    const { lexicon } = votes.electorate;
    const { rows, starts, counts } = this.determinant.grouping;
    const { tallier, codes } = lexicon;
    const end = starts[group] + counts[group];
    for (let at = starts[group]; at < end; at++)
      tallier.add(codes[rows[at]], votes.weightOf(rows[at], undefined));
    return this.unlabelled.set(group, new GroupVotes(tallier.finish(), lexicon, votes.basis));
  }

  /** Swaps the labelled rows' votes, which is quicker than counting a large group again. */
  private amend({ codes, weights }: Tally, examples: readonly Example[]): GroupVotes {
    const { votes } = this;
    const { lexicon } = votes.electorate;
    const { tallier } = lexicon;
    for (let at = 0; at < codes.length; at++) tallier.add(codes[at], weights[at]);
    for (const example of examples)
      tallier.addValue(example.truth ?? example.value, votes.weightOf(example.row, example));
    for (const { row, value } of examples) tallier.withdraw(value.code, votes.weightOf(row, undefined));
    return new GroupVotes(tallier.finish(), lexicon, votes.basis);
  }
}
