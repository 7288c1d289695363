import type { Groups } from './answers';
import { neighbourCount } from './blocking';
import { Heap } from './heap';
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
  readonly links: Map<Cluster, Link>;
}

/** All the compared pairs between two clusters. */
interface Link {
  ends: [Cluster, Cluster];
  pair: number;
  count: number;
  sum: number;
}

export const LIKELY = 0.5;
/** Less likely pairs count as 0, which keeps the graph small. */
export const NEGLIGIBLE = 0.002;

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
  const meanOf = ({ ends: [a, b], count, sum }: Link) =>
    sum /
    Math.max(count, Math.min(a.originals, b.originals) * Math.min(reach, Math.max(a.originals, b.originals)));
  const decide = (link: Link): Decision => ({
    pair: link.pair,
    probability: meanOf(link),
    stake: link.ends[0].rows * link.ends[1].rows,
  });

  const queue = new Heap<{ link: Link; mean: number }>(
    (a, b) => a.mean > b.mean || (a.mean === b.mean && a.link.pair < b.link.pair),
  );
  const offer = (link: Link) => {
    const mean = meanOf(link);
    if (mean > LIKELY) queue.push({ link, mean });
  };
  const links = linkRecords(survey, probabilities);
  links.forEach(offer);

  const decisions: Decision[] = [];
  for (let next = queue.pop(); next; next = queue.pop()) {
    const { link, mean } = next;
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

function linkRecords(
  { originals, pairs }: Pick<Survey, 'originals' | 'pairs'>,
  probabilities: Float32Array,
): Link[] {
  const clusters = new Array<Cluster | undefined>(originals.length);
  const clusterOf = (record: number) => {
    clusters[record] ??= { rows: 1, originals: Number(originals[record] === record), links: new Map() };
    return clusters[record];
  };
  const links: Link[] = [];
  probabilities.forEach((sum, pair) => {
    if (sum < NEGLIGIBLE) return;
    const [a, b] = [clusterOf(pairs.firsts[pair]), clusterOf(pairs.seconds[pair])];
    const link: Link = { ends: [a, b], pair, count: 1, sum };
    a.links.set(b, link);
    b.links.set(a, link);
    links.push(link);
  });
  return links;
}

/** Makes one cluster of a link's ends, and gives the links that grew. A link that is no more has a count of 0. */
function merge(joining: Link): Link[] {
  const [a, b] = joining.ends;
  const [kept, absorbed] = a.rows >= b.rows ? [a, b] : [b, a];
  joining.count = 0;
  kept.links.delete(absorbed);
  absorbed.links.delete(kept);
  kept.rows += absorbed.rows;
  kept.originals += absorbed.originals;
  const grown: Link[] = [];
  for (const [other, link] of absorbed.links) {
    other.links.delete(absorbed);
    const existing = kept.links.get(other);
    if (existing) {
      if (link.count > existing.count) existing.pair = link.pair;
      existing.count += link.count;
      existing.sum += link.sum;
      link.count = 0;
      grown.push(existing);
    } else {
      link.ends = [kept, other];
      kept.links.set(other, link);
      other.links.set(kept, link);
    }
  }
  return grown;
}
