import { seededRandom, type Table } from '@emend/table';
import { type ClusteredColumn, cut, leafOfRow } from './clusters';

export interface SampleInput {
  readonly columns: readonly ClusteredColumn[];
  readonly labelled: readonly number[];
  readonly exclude: readonly number[];
  readonly count: number;
  readonly seed: number;
}

const SHARPNESS = 4;

/** For each row, the sum over its cells of exp(−labels in that cell's cluster). */
export function novelty(
  columns: readonly ClusteredColumn[],
  rowCount: number,
  labelled: readonly number[],
): Float64Array {
  const scores = new Float64Array(rowCount);
  for (const column of columns) {
    const clusterOfLeaf = cut(column, labelled.length + 2);
    const labelCounts = new Float64Array(clusterOfLeaf.length);
    for (const row of labelled) labelCounts[clusterOfLeaf[leafOfRow(column, row)]]++;
    const leafScores = labelCounts.map((_, leaf) => Math.exp(-labelCounts[clusterOfLeaf[leaf]]));
    for (let row = 0; row < rowCount; row++) scores[row] += leafScores[leafOfRow(column, row)];
  }
  return scores;
}

/**
 * Raha's sampler (Mahdavi et al., SIGMOD 2019): draws rows whose cells lie in clusters with few labels. It never
 * reads the answers, so rows drawn together are those that would be drawn one by one. Departure: the exponent is
 * sharpened, since otherwise the many ordinary rows outweigh the few that would teach something. O(cells) a row.
 */
export function sampleByClusters(
  table: Table,
  { columns, labelled, exclude, count, seed }: SampleInput,
): number[] {
  const drawn: number[] = [];
  while (drawn.length < count) {
    const known = [...labelled, ...drawn];
    const scores = novelty(columns, table.rowCount, known);
    for (const row of [...known, ...exclude]) scores[row] = -Infinity;
    // The highest score plus Gumbel noise is a draw from the softmax, without its overflow.
    const random = seededRandom(seed, 'raha', known.length);
    let [best, highest] = [-1, -Infinity];
    for (let row = 0; row < scores.length; row++) {
      const score = SHARPNESS * scores[row] - Math.log(-Math.log(random() || Number.MIN_VALUE));
      if (score > highest) [best, highest] = [row, score];
    }
    if (best < 0) break;
    drawn.push(best);
  }
  return drawn;
}
