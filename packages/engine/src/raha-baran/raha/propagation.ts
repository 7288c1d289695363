import { cut, type Dendrogram, mergesFor } from './clusters';

interface LeafLabel {
  readonly leaf: number;
  readonly wrong: boolean;
}

/** For each leaf, whether its cells are taken to be wrong, if anything is taken at all. */
export type Propagation = (
  tree: Dendrogram,
  clusterCount: number,
  labels: readonly LeafLabel[],
) => (boolean | undefined)[];

const [RIGHT, WRONG] = [1, 2];

/**
 * Raha's homogeneity rule (Mahdavi et al., SIGMOD 2019): a cluster whose labels agree gives that label to all its
 * cells. Departure: one whose labels disagree is not given up, but split along the tree until they agree.
 */
export const propagateIfHomogeneous: Propagation = (tree, clusterCount, labels) => {
  const met = new Uint8Array(tree.leafWeights.length);
  for (const { leaf, wrong } of labels) met[leaf] |= wrong ? WRONG : RIGHT;
  const metBeforeMerge = Array.from({ length: mergesFor(tree, clusterCount) }, (_, merge) => {
    const before = met[tree.kept[merge]];
    met[tree.kept[merge]] |= met[tree.absorbed[merge]];
    return before;
  });
  // Undo the merges from the top. A part without labels inherits from the whole.
  for (let merge = metBeforeMerge.length - 1; merge >= 0; merge--) {
    const whole = met[tree.kept[merge]];
    met[tree.kept[merge]] = metBeforeMerge[merge] || whole;
    met[tree.absorbed[merge]] ||= whole;
  }
  return Array.from(met, (kinds) => (kinds === RIGHT || kinds === WRONG ? kinds === WRONG : undefined));
};

/** Raha's majority rule, for labels that may be mistaken. A tie gives nothing. */
export const propagateMajority: Propagation = (tree, clusterCount, labels) => {
  const clusterOfLeaf = cut(tree, clusterCount);
  const leads = new Int32Array(clusterOfLeaf.length);
  for (const { leaf, wrong } of labels) leads[clusterOfLeaf[leaf]] += wrong ? 1 : -1;
  return Array.from(clusterOfLeaf, (cluster) => (leads[cluster] === 0 ? undefined : leads[cluster] > 0));
};
