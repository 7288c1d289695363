import type { SortedRows } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { clip } from '../../scales';
import type { Lexicon, Lexicons } from '../values/lexicon';
import type { Value } from '../values/value';
import type { FoundDeterminant } from './find-determinants';
import { type HeadCounts, headCountsOf } from './head-counts';

/** A column that another predicts. */
export interface Dependent {
  readonly column: number;
  readonly smoothing: number;
}

interface Witness {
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

/** For each column, the few that it predicts best by itself. */
export function dependentsOf(byColumn: readonly (readonly FoundDeterminant[])[]): Dependent[][] {
  const dependents = byColumn.map((): Dependent[] => []);
  const strong = byColumn
    .flatMap((found, column) => found.map((dependency) => ({ ...dependency, column })))
    .filter(({ columns, lift }) => columns.length === 1 && lift >= MIN_LIFT)
    .sort((a, b) => b.lift - a.lift);
  for (const { columns, column, smoothing } of strong)
    if (dependents[columns[0]].length < MAX_DEPENDENTS) dependents[columns[0]].push({ column, smoothing });
  return dependents;
}

/**
 * Dependencies read backwards. If a postcode gives the town, then a postcode that would put the row in another town is
 * a poor repair, however like the cell's it looks.
 */
export class Consequences {
  readonly dependents: readonly Witness[];

  constructor(
    private readonly own: Lexicon,
    lexicons: Lexicons,
    dependents: readonly Dependent[],
    groups: () => SortedRows,
  ) {
    this.dependents = dependents.map(({ column, smoothing }) => ({
      smoothing,
      witness: lexicons[column],
      tallies: headCountsOf(lexicons[column], groups()),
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
