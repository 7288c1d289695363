import type { Value } from '../values/lexicon';

/** A group proposes its few leading values. */
const MAX_LEADERS = 3;
export const MIN_LEADER_SHARE = 0.08;

/** The votes of one group's rows on what one column should hold. */
export class Tally {
  /** By code; a labelled value that no row holds goes by its text. */
  private readonly weights = new Map<number | string, number>();
  total = 0;

  add(key: number | string, weight: number): void {
    this.weights.set(key, (this.weights.get(key) ?? 0) + weight);
    this.total += weight;
  }

  weightOf({ code, text }: Value): number {
    return this.weights.get(code < 0 ? text : code) ?? 0;
  }

  leaders(): (number | string)[] {
    const { weights } = this;
    const leaders: (number | string)[] = [];
    for (const [key, weight] of weights) if (weight > MIN_LEADER_SHARE * this.total) leaders.push(key);
    if (leaders.length <= MAX_LEADERS) return leaders;
    return leaders.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0)).slice(0, MAX_LEADERS);
  }
}
