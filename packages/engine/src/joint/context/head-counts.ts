import type { SortedRows } from '@emend/table';
import type { Lexicon } from '../values/lexicon';
import { Recent } from '../values/recent';
import type { Tally } from './tally';

/** What a column holds in a group of rows, one vote a row. Counted on first use, and true under any labels. */
export type HeadCounts = (group: number) => Tally;

export function headCountsOf(lexicon: Lexicon, { rows, starts, counts }: SortedRows): HeadCounts {
  const counted = new Recent<Tally>(counts.length);
  const count = (group: number) => {
    const { tallier, codes } = lexicon;
    for (let at = starts[group]; at < starts[group] + counts[group]; at++) tallier.add(codes[rows[at]], 1);
    return counted.set(group, tallier.finish());
  };
  return (group) => counted.get(group) ?? count(group);
}
