import { Groups } from './answers';
import { neighbourCount } from './budgets';
import { Heap } from './heap';
import type { Pairs } from './pairs';
import { rowsOfPair, type Survey } from './survey';

/** The choice to join two clusters, or to leave them apart. */
export interface Decision {
  /** A pair with a record in each, from the core of both. */
  readonly pair: number;
  /** The mean over the pairs between them. */
  readonly probability: number;
  /** The pairs of rows that it settles. */
  readonly stake: number;
}

interface Cluster {
  rows: number;
  /** Copies do not count, since they are compared with nothing but their original. */
  originals: number;
  /** Some may be spent. */
  readonly links: Link[];
}

/** All the compared pairs between two clusters. */
interface Link {
  a: Cluster;
  b: Cluster;
  pair: number;
  /** 0 once the link is spent: it has joined its clusters, or been added to another. */
  count: number;
  sum: number;
}

export const LIKELY = 0.5;
/** About how many pairs that cannot lead to a join are followed all the same, to ask about. */
const NEAR_MISSES = 10_000;
/** Probabilities are counted in bins by their leading bits, which order them as their values do. */
const BIN_SHIFT = 19;

/**
 * Average-link clustering of the sparse graph of compared pairs, likeliest first, until no mean is above a half.
 * It joins rows in `groups`, and passes over what those forbid. Rows that are joined there already do not start as
 * one cluster: each draws in its own neighbours, so that one answer can join two whole clusters.
 */
export function cluster(
  survey: Pick<Survey, 'rows' | 'originals' | 'pairs'>,
  probabilities: Float32Array,
  groups: Groups,
): Decision[] {
  const { rows, pairs } = survey;
  const reach = neighbourCount(rows.length, pairs.width);
  // A pair that was not compared counts as 0, unless the clusters are so large that blocking had to leave it out.
  const meanOf = ({ a, b, count, sum }: Link) =>
    sum /
    Math.max(count, Math.min(a.originals, b.originals) * Math.min(reach, Math.max(a.originals, b.originals)));
  const decide = (link: Link): Decision => ({
    pair: link.pair,
    probability: meanOf(link),
    stake: link.a.rows * link.b.rows,
  });

  const queue = new Heap<Link>();
  const offer = (link: Link) => {
    if (meanOf(link) > LIKELY) queue.push(link, meanOf(link));
  };
  const links = linkRecords(survey, probabilities);
  links.forEach(offer);

  const decisions: Decision[] = [];
  while (queue.topPriority > LIKELY) {
    const mean = queue.topPriority;
    const link = queue.pop();
    if (link.count === 0) continue;
    // A mean falls as its clusters grow, and is put right only when it comes up.
    if (meanOf(link) !== mean) offer(link);
    else if (groups.join(...rowsOfPair(survey, link.pair))) {
      decisions.push(decide(link));
      merge(link).forEach(offer);
    }
  }
  return decisions.concat(links.filter(({ count }) => count > 0).map(decide));
}

/**
 * Two clusters can be joined only if some pair between them is likely. So only the pairs within a component of
 * likely pairs bear on the result. This gives those, and the likeliest of the rest.
 */
function pairsToFollow(
  { firsts, seconds }: Pairs,
  probabilities: Float32Array,
  recordCount: number,
): number[] {
  const components = new Groups(recordCount);
  const bits = new Uint32Array(probabilities.buffer, probabilities.byteOffset, probabilities.length);
  const bins = new Uint32Array(2 ** (32 - BIN_SHIFT));
  for (let pair = 0; pair < bits.length; pair++) {
    if (probabilities[pair] > LIKELY) components.join(firsts[pair], seconds[pair]);
    else bins[bits[pair] >>> BIN_SHIFT]++;
  }
  let lowestBin = bins.length;
  for (let taken = 0; lowestBin > 0 && taken < NEAR_MISSES; lowestBin--) taken += bins[lowestBin - 1];
  const followed: number[] = [];
  for (let pair = 0; pair < bits.length; pair++) {
    if (bits[pair] >>> BIN_SHIFT >= lowestBin || components.areTogether(firsts[pair], seconds[pair]))
      followed.push(pair);
  }
  return followed;
}

function linkRecords(
  { originals, pairs }: Pick<Survey, 'originals' | 'pairs'>,
  probabilities: Float32Array,
): Link[] {
  const clusters = new Array<Cluster | undefined>(originals.length);
  const clusterOf = (record: number) => {
    clusters[record] ??= { rows: 1, originals: Number(originals[record] === record), links: [] };
    return clusters[record];
  };
  return pairsToFollow(pairs, probabilities, originals.length).map((pair) => {
    const a = clusterOf(pairs.firsts[pair]);
    const b = clusterOf(pairs.seconds[pair]);
    const link: Link = { a, b, pair, count: 1, sum: probabilities[pair] };
    a.links.push(link);
    b.links.push(link);
    return link;
  });
}

const otherEnd = (link: Link, end: Cluster) => (link.a === end ? link.b : link.a);

function linkBetween(a: Cluster, b: Cluster): Link | undefined {
  if (a.links.length > b.links.length) return linkBetween(b, a);
  return a.links.find((link) => link.count > 0 && otherEnd(link, a) === b);
}

/** Makes one cluster of a link's ends, and gives the links that grew. */
function merge(joining: Link): Link[] {
  const kept = joining.a.rows >= joining.b.rows ? joining.a : joining.b;
  const absorbed = otherEnd(joining, kept);
  joining.count = 0;
  kept.rows += absorbed.rows;
  kept.originals += absorbed.originals;
  const grown: Link[] = [];
  for (const link of absorbed.links) {
    if (link.count === 0) continue;
    const other = otherEnd(link, absorbed);
    const existing = linkBetween(kept, other);
    if (existing) {
      if (link.count > existing.count) existing.pair = link.pair;
      existing.count += link.count;
      existing.sum += link.sum;
      link.count = 0;
      grown.push(existing);
    } else {
      link.a = kept;
      link.b = other;
      kept.links.push(link);
    }
  }
  return grown;
}
