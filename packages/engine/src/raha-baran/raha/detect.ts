import { seededRandom, type Table } from '@emend/table';
import { sharedFloats, sharedWords } from '@emend/table/shared-memory';
import type { ColumnLabel } from '../../labels/column-labels';
import type { Detection } from '../../labels/given-errors';
import { type Example, predictAll, type Schedule, trainBoostedTrees } from './boosted-trees';
import type { ClusteredColumn } from './clusters';
import { propagateIfHomogeneous, propagateMajority } from './propagation';
import { breaksRules, type RuleRecord, strongRules } from './strong-rules';

export interface DetectionInput {
  readonly column: number;
  readonly clustered: ClusteredColumn;
  /** In row order. */
  readonly labels: readonly ColumnLabel[];
  readonly clusterCount: number;
  /** Given if cells that break strong rules may be taken as wrong. */
  readonly ruleRecord?: RuleRecord;
  readonly fallibleLabels: boolean;
  /** A draft only guides the choice of the next row, and is made after every label. */
  readonly isDraft: boolean;
  readonly seed: number;
}

/** Raha's settings, and fewer, longer steps. */
const FINAL: Schedule = { treeCount: 100, rate: 0.1 };
const DRAFT: Schedule = { treeCount: 10, rate: 0.6 };
/** A person's label against a propagated one. */
const LABEL_WEIGHT = 5;

function trainingSet({
  clustered,
  labels,
  clusterCount,
  fallibleLabels,
  ruleRecord,
}: DetectionInput): Example[] {
  const { bits, width, vectorOfRow, vectorOfLeaf, leafWeights } = clustered;
  const bitsOf = (vector: number) => bits.subarray(vector * width, (vector + 1) * width);
  const propagate = fallibleLabels ? propagateMajority : propagateIfHomogeneous;
  const leafLabels = labels.map(({ row, wrong }) => ({ leaf: clustered.leafOfRow[row], wrong }));
  const rules = ruleRecord ? strongRules(clustered) : [];
  const propagated = propagate(clustered, clusterCount, leafLabels).flatMap((spread, leaf) => {
    const vector = vectorOfLeaf[leaf];
    const positive = breaksRules(clustered, rules, vector) || spread;
    // A thousand copies of a cell are not a thousand labels.
    return positive === undefined
      ? []
      : [{ bits: bitsOf(vector), positive, weight: Math.sqrt(leafWeights[leaf]) }];
  });
  const weight = fallibleLabels ? 1 : LABEL_WEIGHT;
  return [
    ...propagated,
    ...labels.map(({ row, wrong }) => ({ bits: bitsOf(vectorOfRow[row]), positive: wrong, weight })),
  ];
}

/** For each distinct vector, the probability that its cells are wrong. */
function classify(input: DetectionInput): Float32Array {
  const { clustered, seed, column, isDraft } = input;
  const examples = trainingSet(input);
  const probabilities = new Float32Array(clustered.weights.length);
  if (!examples.some(({ positive }) => positive)) return probabilities;
  if (examples.every(({ positive }) => positive)) return probabilities.fill(1);
  const model = trainBoostedTrees(examples, isDraft ? DRAFT : FINAL, seededRandom(seed, 'trees', column));
  return predictAll(model, clustered.bits, probabilities.length);
}

/**
 * Raha's last steps for one column (Mahdavi et al., SIGMOD 2019): spread the labels through the clusters, train
 * on them, and classify every cell. A cell's own label stands. Departure: with no labels, nothing is flagged.
 */
export function detectErrors(_: Table, input: DetectionInput): Detection {
  const byVector = classify(input);
  const { labels, clustered } = input;
  const { vectorOfRow, weights } = clustered;
  let room = labels.length;
  for (let vector = 0; vector < weights.length; vector++) if (byVector[vector] > 0.5) room += weights[vector];
  const [rows, probabilities] = [sharedWords(room), sharedFloats(room)];
  let [count, row] = [0, 0];
  for (const label of [...labels, { row: vectorOfRow.length, wrong: false }]) {
    for (const end = label.row; row < end; row++) {
      const probability = byVector[vectorOfRow[row]];
      if (probability <= 0.5) continue;
      rows[count] = row;
      probabilities[count++] = probability;
    }
    if (label.wrong) {
      rows[count] = row;
      probabilities[count++] = 1;
    }
    row++;
  }
  return { rows: rows.subarray(0, count), probabilities: probabilities.subarray(0, count) };
}
