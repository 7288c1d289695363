import { forEachGroup, Tally } from '../../profile/groups';
import type { ValueProfile } from '../values/value-profile';
import type { Grouping } from './grouping';

/**
 * For each value, the log of how much more it disagrees with its groups than the column's values do on average. A
 * default that is wrongly filled in turns up in many groups that do not share it, and may even win some of them.
 */
export function measureScatter(codes: Uint32Array, profile: ValueProfile, grouping: Grouping): Float32Array {
  const tally = new Tally(codes, profile.counts.length, profile.nulls);
  const dissent = new Float32Array(profile.counts.length);
  const groupCounts = new Uint32Array(profile.counts.length);
  let totalDissent = 0;
  let totalGroups = 0;
  forEachGroup(grouping, (rows) => {
    const { seen, counts, total } = tally.count(rows);
    for (const code of seen) {
      dissent[code] += 1 - counts[code] / total;
      groupCounts[code]++;
      // By the row, so that a host of one-off typos does not set the standard.
      totalDissent += counts[code] * (1 - counts[code] / total);
    }
    totalGroups += total;
  });
  const usual = totalDissent / Math.max(1, totalGroups);
  const scatter = new Float32Array(dissent.length);
  for (let code = 0; code < dissent.length; code++)
    scatter[code] = Math.log((1 + dissent[code]) / (1 + usual * groupCounts[code]));
  return scatter;
}
