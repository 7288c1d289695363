import { type Random, seededRandom, type Table } from '@emend/table';
import { cut, type Dendrogram } from './clusters';

export interface SampleInput {
  readonly columns: readonly Dendrogram[];
  readonly labelled: readonly number[];
  readonly exclude: readonly number[];
  readonly count: number;
  readonly seed: number;
}

const SHARPNESS = 4;

/** For each row, the sum over its cells of exp(−labels in that cell's cluster). */
export function novelty(
  columns: readonly Dendrogram[],
  rowCount: number,
  labelled: readonly number[],
): Float64Array {
  const scores = new Float64Array(rowCount);
  for (const column of columns) {
    const { leafOfRow } = column;
    const clusterOfLeaf = cut(column, labelled.length + 2);
    const labelCounts = new Float64Array(clusterOfLeaf.length);
    for (const row of labelled) labelCounts[clusterOfLeaf[leafOfRow[row]]]++;
    const leafScores = labelCounts.map((_, leaf) => Math.exp(-labelCounts[clusterOfLeaf[leaf]]));
    for (let row = 0; row < rowCount; row++) scores[row] += leafScores[leafOfRow[row]];
  }
  return scores;
}

const gumbel = (uniform: number) => -Math.log(-Math.log(uniform || Number.MIN_VALUE));
const ORDINARY_LUCK = 0.99;

/** The highest score plus Gumbel noise is a draw from the softmax, without its overflow. −1 if all are −∞. */
export function drawBySoftmax(scores: Float64Array, sharpness: number, random: Random): number {
  const ordinaryNoise = gumbel(ORDINARY_LUCK);
  let best = -1;
  let highest = -Infinity;
  for (let row = 0; row < scores.length; row++) {
    const luck = random();
    // Nearly all are too far behind to be worth two logarithms.
    if (luck < ORDINARY_LUCK && sharpness * scores[row] + ordinaryNoise < highest) continue;
    const score = sharpness * scores[row] + gumbel(luck);
    if (score > highest) [best, highest] = [row, score];
  }
  return best;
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
    const best = drawBySoftmax(scores, SHARPNESS, seededRandom(seed, 'raha', known.length));
    if (best < 0) break;
    drawn.push(best);
  }
  return drawn;
}
