import type { Lexicon } from '../values/lexicon';
import type { Grouping } from './grouping';
import type { Tally } from './tally';

/** What a column holds in each group of some rows, one vote a row. Counted on first use, and true under any labels. */
export class HeadCounts {
  private readonly tallies = new Map<number, Tally>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly grouping: Pick<Grouping, 'rows' | 'starts' | 'counts'>,
  ) {}

  in(group: number): Tally {
    let tally = this.tallies.get(group);
    if (!tally) {
      const { teller, codes } = this.lexicon;
      const { rows, starts, counts } = this.grouping;
      for (let at = starts[group]; at < starts[group] + counts[group]; at++) teller.add(codes[rows[at]], 1);
      tally = teller.finish();
      this.tallies.set(group, tally);
    }
    return tally;
  }
}
