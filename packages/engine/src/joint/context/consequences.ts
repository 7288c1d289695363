import { hasBit } from '@emend/table/bit-set';
import { clip } from '../../scales';
import type { Lexicon, Value } from '../values/lexicon';
import type { Determinant } from './determinants';
import { type HeadCounts, headCountsOf } from './head-counts';

interface Dependent {
  readonly witness: Lexicon;
  readonly smoothing: number;
  /** By code of the determining column: what the dependent one holds in those rows. */
  readonly tallies: HeadCounts;
}

const MIN_LIFT = 0.6;
const MAX_DEPENDENTS = 3;
/** A rarer value is as likely to be an error itself, and is no witness. */
const MIN_WITNESS_COUNT = 4;
const MAX_RATIO = 5;

/**
 * Dependencies read backwards. If a postcode gives the town, then a postcode that would put the row in another town is
 * a poor repair, however like the cell's it looks.
 */
export class Consequences {
  readonly dependents: readonly Dependent[];
  private readonly own: Lexicon;

  constructor(
    lexicons: readonly Lexicon[],
    determinants: readonly (readonly Determinant[])[],
    column: number,
  ) {
    this.own = lexicons[column];
    const isOwn = ({ grouping: { columns }, lift }: Determinant) =>
      columns.length === 1 && columns[0] === column && lift >= MIN_LIFT;
    this.dependents = determinants
      .flatMap((found, other) => found.filter(isOwn).map((determinant) => ({ ...determinant, other })))
      .sort((a, b) => b.lift - a.lift)
      .slice(0, MAX_DEPENDENTS)
      .map(({ smoothing, other }) => ({
        smoothing,
        witness: lexicons[other],
        tallies: headCountsOf(lexicons[other], this.own.profile),
      }));
  }

  /** The mean log of how much likelier the rest of the row is with `value` in this cell than with any value. */
  fit(row: number, value: Value): number {
    const self = this.own.codes[row] === value.code ? 1 : 0;
    if (this.dependents.length === 0 || value.count <= self || value.isNull) return 0;
    let sum = 0;
    for (let at = 0; at < this.dependents.length; at++) {
      const dependent = this.dependents[at];
      const { codes, profile } = dependent.witness;
      const seen = codes[row];
      if (profile.counts[seen] < MIN_WITNESS_COUNT || hasBit(profile.nulls, seen)) continue;
      const tally = dependent.tallies(value.code);
      const share = profile.counts[seen] / codes.length;
      const ratio =
        ((tally.weightAt(seen) - self) / share + dependent.smoothing) /
        (value.count - self + dependent.smoothing);
      sum += clip(Math.log(ratio), MAX_RATIO);
    }
    return sum / this.dependents.length;
  }
}
