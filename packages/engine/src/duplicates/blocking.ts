import { neighbourCount, searchBudget } from './budgets';
import type { Records } from './records';

/** A term's place in its record is packed behind its count, so that a typed array can sort them. */
const PLACE_BITS = 19;

/**
 * Blocking by an inverted index. A record's neighbours are those that share the most weight of its terms, of which
 * it reads the rarest, within a budget. So the cost for a record does not grow with the table.
 */
export class NeighbourSearch {
  private readonly wanted: number;
  private readonly budget: number;
  /** For each record, the weight that it shares with the one in hand. */
  private readonly shared: Float32Array;
  private readonly met: Uint32Array;
  private readonly byRarity = new Uint32Array(2 ** PLACE_BITS);

  constructor(private readonly records: Records) {
    const count = records.rows.length;
    this.wanted = neighbourCount(count, records.columns.length);
    this.budget = searchBudget(count);
    this.shared = new Float32Array(count);
    this.met = new Uint32Array(this.budget);
  }

  /** The nearest first. `terms` are the record's. */
  neighboursOf(record: number, terms: Uint32Array): number[] {
    const { shared, met, wanted } = this;
    const { recordWeights } = this.records;
    const metCount = this.meet(terms);
    const best: number[] = [];
    const scores: number[] = [];
    for (let index = 0; index < metCount; index++) {
      const other = met[index];
      // In the order of the cosine, without the root.
      const score = (shared[other] * shared[other]) / recordWeights[other];
      shared[other] = 0;
      if (other === record || (best.length === wanted && score <= scores[wanted - 1])) continue;
      let at = Math.min(best.length, wanted - 1);
      for (; at > 0 && scores[at - 1] < score; at--) {
        best[at] = best[at - 1];
        scores[at] = scores[at - 1];
      }
      best[at] = other;
      scores[at] = score;
    }
    return best;
  }

  /** Fills `shared` and `met`, and says how many records were met. */
  private meet(terms: Uint32Array): number {
    const { shared, met, byRarity, budget } = this;
    const { starts, items } = this.records.holders;
    let usable = 0;
    for (let place = 0; place < terms.length; place++) {
      const size = starts[terms[place] + 1] - starts[terms[place]];
      if (size > 0) byRarity[usable++] = (size << PLACE_BITS) | place;
    }
    byRarity.subarray(0, usable).sort();
    let metCount = 0;
    for (let index = 0, left = budget; index < usable; index++) {
      left -= byRarity[index] >>> PLACE_BITS;
      if (left < 0) break;
      const term = terms[byRarity[index] & ((1 << PLACE_BITS) - 1)];
      const weight = this.records.termWeights[term];
      for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
        const other = items[at];
        if (shared[other] === 0) met[metCount++] = other;
        shared[other] += weight;
      }
    }
    return metCount;
  }
}
