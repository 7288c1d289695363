import type { SortedRows } from '@emend/table';
import { memoise } from '../../memoise';
import type { Lexicon } from '../values/lexicon';
import type { Tally } from './tally';

/** What a column holds in a group of rows, one vote a row. Counted on first use, and true under any labels. */
export type HeadCounts = (group: number) => Tally;

export const headCountsOf = ({ tallier, codes }: Lexicon, { rows, starts, counts }: SortedRows): HeadCounts =>
  memoise((group) => {
    for (let at = starts[group]; at < starts[group] + counts[group]; at++) tallier.add(codes[rows[at]], 1);
    return tallier.finish();
  });
