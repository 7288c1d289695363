import { hasBit } from '@emend/table/bit-set';
import { clip } from '../../scales';
import type { Example } from '../lessons/example';
import { NO_VALUES, type Value } from '../values/value';
import type { Determinant } from './determinant';
import { MIN_LEADER_SHARE, type Poll } from './poll';
import type { Tally } from './tally';
import { DISTRUSTED_WEIGHT, type Votes } from './votes';

const MAX_MARGIN = 4;
/** Less weight than this is what rounding left of none. */
const NOTHING = 1e-9;

export function includesValue(values: readonly Value[], { code, text }: Value): boolean {
  for (let at = 0; at < values.length; at++)
    if (code < 0 ? values[at].text === text : values[at].code === code) return true;
  return false;
}

/**
 * What the other rows of its groups say about a cell. One instance serves a column's cells in turn, because this is
 * the engine's innermost loop.
 */
export class RowContext {
  /** By poll: the tally of the cell's group, if it has company there, and what turns a weight in it into probability. */
  private readonly tallies: (Tally | undefined)[];
  private readonly scales: Float64Array;
  private value: Value | undefined = undefined;
  private ownVote: Value | undefined = undefined;
  private ownWeight = Number.NaN;
  private ownSupport = Number.NaN;
  private totalWeight = Number.NaN;
  /** The part of `totalWeight` that small groups leave to the column as a whole. */
  private columnWeight = Number.NaN;

  constructor(
    private readonly polls: readonly Poll[],
    private readonly votes: Votes,
  ) {
    this.tallies = new Array(polls.length).fill(undefined);
    this.scales = new Float64Array(polls.length);
  }

  /** Turns to another cell, and returns the values that lead in its groups, other than its own. */
  moveTo(row: number, value: Value, example: Example | undefined): readonly Value[] {
    const { polls, votes } = this;
    this.value = value;
    this.totalWeight = 0;
    if (polls.length === 0) return NO_VALUES;
    const rivals: Value[] = [];
    this.columnWeight = 0;
    this.ownVote = example?.truth ?? value;
    this.ownWeight = votes.weightOf(row, example);
    for (let index = 0; index < polls.length; index++) {
      const { determinant, weight } = polls[index];
      const { groups, counts, blanks } = determinant.grouping;
      const group = groups[row];
      this.tallies[index] = undefined;
      if (counts[group] < 2 || hasBit(blanks, group)) continue;
      const { tally, leaders } = polls[index].in(group);
      const others = tally.total - this.ownWeight;
      if (others < NOTHING) continue;
      // Source weights have no natural scale, so then each row counts as one.
      const size = votes.electorate.trust ? counts[group] - 1 : Math.min(counts[group] - 1, others);
      const credit = size / (size + determinant.smoothing);
      this.tallies[index] = tally;
      this.scales[index] = (weight * credit) / others;
      this.totalWeight += weight;
      this.columnWeight += weight * (1 - credit);
      for (let at = 0; at < leaders.length; at++) {
        const leader = leaders[at];
        if (leader.code === value.code || votes.isDistrustedNull(leader) || includesValue(rivals, leader))
          continue;
        if (this.othersFor(tally, leader) > MIN_LEADER_SHARE * others) rivals.push(leader);
      }
    }
    this.ownSupport =
      this.support(value) + (votes.isDistrustedNull(value) ? DISTRUSTED_WEIGHT : 1) * votes.sourceWeight(row);
    return rivals;
  }

  private othersFor(tally: Tally | undefined, candidate: Value): number {
    const weight = tally === undefined ? 0 : tally.weightOf(candidate);
    return weight > 0 && this.ownVote?.is(candidate) ? Math.max(0, weight - this.ownWeight) : weight;
  }

  /** The votes of the other rows, averaged over the groups. */
  private support(candidate: Value): number {
    let sum = 0;
    for (let at = 0; at < this.polls.length; at++)
      sum += this.polls[at].weight * this.othersFor(this.tallies[at], candidate);
    return sum / this.totalWeight;
  }

  /** Of this row holding `candidate`, given its groups. */
  logP(candidate: Value): number {
    const inColumn = candidate === this.value ? candidate.logPWithoutSelf : candidate.logP;
    if (this.totalWeight === 0) return inColumn;
    let inGroups = 0;
    for (let at = 0; at < this.polls.length; at++)
      inGroups += this.scales[at] * this.othersFor(this.tallies[at], candidate);
    if (inGroups < NOTHING * this.totalWeight)
      return inColumn + Math.log(this.columnWeight / this.totalWeight);
    return Math.log((inGroups + this.columnWeight * candidate.p) / this.totalWeight);
  }

  /** The log of the votes for `candidate` against those for the cell's value, its own included. */
  margin(candidate: Value): number {
    if (this.totalWeight === 0) return 0;
    return clip(Math.log((this.support(candidate) + 0.5) / (this.ownSupport + 0.5)), MAX_MARGIN);
  }

  /** The determinant whose group does most for `candidate`, if any votes for it. */
  backer(candidate: Value): Determinant | undefined {
    let best: Determinant | undefined;
    let most = NOTHING * this.totalWeight;
    for (let at = 0; at < this.polls.length; at++) {
      const part = this.scales[at] * this.othersFor(this.tallies[at], candidate);
      if (part <= most) continue;
      best = this.polls[at].determinant;
      most = part;
    }
    return best;
  }
}
