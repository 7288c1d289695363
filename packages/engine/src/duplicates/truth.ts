import type { Score } from '../findings/score-findings';
import { score } from '../findings/score-findings';
import { Groups, type RowPair } from './answers';
import type { Duplicates } from './matches';

/** Which rows are really one thing. Two rows that are each paired with a third are paired too. */
export function duplicateTruth(rowCount: number, truePairs: Iterable<RowPair>) {
  const groups = new Groups(rowCount);
  for (const rows of truePairs) groups.join(...rows);

  function truePairsAmong(rows: Iterable<number>): number {
    const sizes = new Map<number, number>();
    let count = 0;
    for (const row of rows) {
      const earlier = sizes.get(groups.rootOf(row)) ?? 0;
      sizes.set(groups.rootOf(row), earlier + 1);
      count += earlier;
    }
    return count;
  }

  return {
    answer: async (rows: RowPair): Promise<'same' | 'different'> =>
      groups.areTogether(...rows) ? 'same' : 'different',
    /** Over every pair within a cluster. Answered pairs count. */
    score(clusters: Duplicates['clusters']): Score {
      const hits = clusters.reduce((sum, rows) => sum + truePairsAmong(rows), 0);
      const claimed = clusters.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
      const real = truePairsAmong(new Uint8Array(rowCount).keys());
      return score(hits, claimed, real);
    },
  };
}
