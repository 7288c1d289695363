import type { Table } from '@emend/table';
import { sharedBytes, sharedCopy } from '@emend/table/shared-memory';
import { averageLinkage } from './average-linkage';
import { cosineDistance, distancesFrom } from './cosine-distance';
import { buildFeatures, type Features } from './features';
import { pickRepresentatives } from './representatives';
import type { Marks } from './strategies/strategy';

/** A column's cells as a tree of clusters. */
export interface Dendrogram {
  /** A byte is enough, and the sampler reads one for every cell of the table at each draw. */
  readonly leafOfRow: Uint8Array;
  readonly vectorOfLeaf: Uint32Array;
  /** The cells at each leaf. */
  readonly leafWeights: Uint32Array;
  /** For each merge, lowest first, the cluster that is kept and the one that it absorbs. */
  readonly kept: Uint32Array;
  readonly absorbed: Uint32Array;
}

/** All that Raha knows of a column before any label. */
export interface ClusteredColumn extends Features, Dendrogram {}

/** Without the features, which are most of what a message would have to copy. */
export const treeOf = ({ leafOfRow, vectorOfLeaf, leafWeights, kept, absorbed }: Dendrogram): Dendrogram => ({
  leafOfRow,
  vectorOfLeaf,
  leafWeights,
  kept,
  absorbed,
});

const MAX_LEAVES = 160;

/**
 * Raha's clustering (Mahdavi et al., SIGMOD 2019), by cosine distance and average linkage. Departure: where there
 * are too many distinct vectors, representatives are clustered and the rest follow the nearest.
 */
export function clusterColumn(
  table: Table,
  { column, counts, marks }: { column: number; counts: Uint32Array; marks: readonly Marks[] },
): ClusteredColumn {
  const features = buildFeatures(table.columns[column].codes, counts, marks);
  const distance = cosineDistance(features);
  const { picks, nearest } = pickRepresentatives(features.weights, distancesFrom(features), MAX_LEAVES);
  const leafWeights = picks.map(() => 0);
  features.weights.forEach((weight, vector) => {
    leafWeights[nearest[vector]] += weight;
  });
  const leafOfRow = sharedBytes(features.vectorOfRow.length);
  for (let row = 0; row < leafOfRow.length; row++) leafOfRow[row] = nearest[features.vectorOfRow[row]];
  const merges = averageLinkage(leafWeights, (a, b) => distance(picks[a], picks[b]));
  return {
    ...features,
    leafOfRow,
    vectorOfLeaf: sharedCopy(picks),
    leafWeights: sharedCopy(leafWeights),
    kept: sharedCopy(merges.map(({ kept }) => kept)),
    absorbed: sharedCopy(merges.map(({ absorbed }) => absorbed)),
  };
}

/** How many merges leave `clusterCount` clusters. */
export const mergesFor = ({ leafWeights }: Dendrogram, clusterCount: number): number =>
  Math.max(0, leafWeights.length - clusterCount);

/** Each leaf's cluster, when there are at most `clusterCount`. */
export function cut(tree: Dendrogram, clusterCount: number): Uint32Array {
  const clusterOfLeaf = Uint32Array.from(tree.leafWeights.keys());
  for (let merge = mergesFor(tree, clusterCount) - 1; merge >= 0; merge--) {
    clusterOfLeaf[tree.absorbed[merge]] = clusterOfLeaf[tree.kept[merge]];
  }
  return clusterOfLeaf;
}
