import { listAt } from './lists';
import type { Records } from './records';

const clamp = (value: number, low: number, high: number) => Math.floor(Math.min(high, Math.max(low, value)));

/** The neighbours that each record is compared with: more where the table is small enough to afford them. */
export const neighbourCount = (recordCount: number, width: number): number =>
  clamp(5_000_000 / (recordCount * Math.max(10, width)), 5, 80);

/** The entries of the index that one record's search may read. */
const searchBudget = (recordCount: number) => clamp(60_000_000 / recordCount, 500, 20_000);

/** Packs a term behind its count, so that a typed array can sort them. */
const TERM_RANGE = 2 ** 30;

/**
 * Blocking by an inverted index. A record's neighbours are those that share the most weight of its terms, of which
 * it reads the rarest, within a budget. So the cost for a record does not grow with the table.
 */
export function neighbourSearch(records: Records): (record: number) => number[] {
  const { recordTerms, recordWeights, termWeights } = records;
  const { starts, items } = records.holders;
  const count = records.rows.length;
  const [wanted, budget] = [neighbourCount(count, records.columns.length), searchBudget(count)];
  const shared = new Float32Array(count);
  const met = new Uint32Array(budget);

  return (record) => {
    const terms = listAt(recordTerms, record);
    const byRarity = new Float64Array(terms.length);
    let usable = 0;
    for (const term of terms) {
      const size = starts[term + 1] - starts[term];
      if (size > 1 && size <= budget) byRarity[usable++] = size * TERM_RANGE + term;
    }
    let [metCount, left] = [0, budget];
    for (const packed of byRarity.subarray(0, usable).sort()) {
      const term = packed % TERM_RANGE;
      const end = starts[term + 1];
      left -= end - starts[term];
      if (left < 0) break;
      const weight = termWeights[term];
      for (let at = starts[term]; at < end; at++) {
        if (shared[items[at]] === 0) met[metCount++] = items[at];
        shared[items[at]] += weight;
      }
    }

    const best: number[] = [];
    const scores: number[] = [];
    for (let index = 0; index < metCount; index++) {
      const other = met[index];
      const score = shared[other] / Math.sqrt(recordWeights[other]);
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
  };
}
