import { hasBit } from '../../bit-set';
import type { Example } from '../lessons/example';
import type { Value } from '../values/lexicon';
import type { Determinant } from './determinants';
import { MIN_LEADER_SHARE, type Tally } from './tally';
import type { Votes } from './votes';

export interface WeightedDeterminant {
  readonly determinant: Determinant;
  readonly weight: number;
}

interface Group extends WeightedDeterminant {
  readonly tally: Tally;
  /** Turns a weight in the tally into this group's part of a probability. */
  readonly scale: number;
}

const MAX_MARGIN = 4;

/** What the other rows of its groups say about one cell. */
export class RowContext {
  /** The values that lead in some group, other than the cell's own. */
  readonly candidates: Value[] = [];
  private readonly groups: Group[] = [];
  private readonly ownVote: Value;
  private readonly ownWeight: number;
  private readonly ownSupport: number;
  private totalWeight = 0;
  /** The part of `totalWeight` that small groups leave to the column as a whole. */
  private columnWeight = 0;

  constructor(
    determinants: readonly WeightedDeterminant[],
    votes: Votes,
    hasSources: boolean,
    row: number,
    private readonly value: Value,
    example: Example | undefined,
  ) {
    this.ownVote = example?.truth ?? value;
    this.ownWeight = determinants.length > 0 ? votes.weightOf(row, example) : 0;
    for (const { determinant, weight } of determinants) {
      const { groups, counts, nulls } = determinant.grouping;
      const group = groups[row];
      if (counts[group] < 2 || hasBit(nulls, group)) continue;
      const { tally, leaders } = votes.in(determinant, group);
      const others = tally.total - this.ownWeight;
      if (others < 1e-9) continue;
      // Source weights have no natural scale, so then each row counts as one.
      const size = hasSources ? counts[group] - 1 : Math.min(counts[group] - 1, others);
      const trust = size / (size + determinant.smoothing);
      this.groups.push({ determinant, weight, tally, scale: (weight * trust) / others });
      this.totalWeight += weight;
      this.columnWeight += weight * (1 - trust);
      for (const leader of leaders) {
        if (leader.text === value.text || (leader.isNull && votes.isDistrusted(leader.code))) continue;
        if (this.othersFor(tally, leader) <= MIN_LEADER_SHARE * others) continue;
        if (!this.candidates.some(({ text }) => text === leader.text)) this.candidates.push(leader);
      }
    }
    const isBlank = value.isNull && votes.isDistrusted(value.code);
    this.ownSupport =
      this.groups.length === 0 ? 0 : this.support(value) + (isBlank ? 0.1 : 1) * votes.sourceWeight(row);
  }

  private othersFor(tally: Tally, candidate: Value): number {
    const weight = tally.weightOf(candidate);
    return weight > 0 && candidate.text === this.ownVote.text ? Math.max(0, weight - this.ownWeight) : weight;
  }

  /** The votes of the other rows, averaged over the groups. */
  private support(candidate: Value): number {
    let sum = 0;
    for (const { tally, weight } of this.groups) sum += weight * this.othersFor(tally, candidate);
    return sum / this.totalWeight;
  }

  /** Of this row holding `candidate`, given its groups. */
  logP(candidate: Value): number {
    const inColumn = candidate === this.value ? candidate.logPWithoutSelf : candidate.logP;
    if (this.groups.length === 0) return inColumn;
    let inGroups = 0;
    for (const { tally, scale } of this.groups) inGroups += scale * this.othersFor(tally, candidate);
    if (inGroups < 1e-9) return inColumn + Math.log(this.columnWeight / this.totalWeight);
    return Math.log((inGroups + this.columnWeight * candidate.p) / this.totalWeight);
  }

  /** The log of the votes for `candidate` against those for the cell's value, its own included. */
  margin(candidate: Value): number {
    if (this.groups.length === 0) return 0;
    const margin = Math.log((this.support(candidate) + 0.5) / (this.ownSupport + 0.5));
    return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, margin));
  }

  /** The determinant whose group does most for `candidate`, if any votes for it. */
  backer(candidate: Value): Determinant | undefined {
    let best: Group | undefined;
    let most = 1e-9;
    for (const group of this.groups) {
      const part = group.scale * this.othersFor(group.tally, candidate);
      if (part > most) [best, most] = [group, part];
    }
    return best?.determinant;
  }
}
