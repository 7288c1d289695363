import type { Table } from '@emend/table';
import type { Lexicon } from '../values/lexicon';
import type { Profiles } from '../values/value-profile';
import type { FoundDeterminant } from './find-determinants';
import { type Grouping, groupByBoth, groupByColumn } from './grouping';
import { type HeadCounts, headCountsOf } from './head-counts';
import { measureScatter } from './scatter';

/** A dependency with its groups of rows. Most of a column's are never used, so each part is made on first use. */
export class Determinant implements FoundDeterminant {
  readonly columns: readonly number[];
  readonly lift: number;
  readonly cover: number;
  readonly smoothing: number;
  readonly strength: number;
  private groups: Grouping | undefined = undefined;
  private scatters: Float32Array | undefined = undefined;
  private counts: HeadCounts | undefined = undefined;

  constructor(
    { columns, lift, cover, smoothing, strength }: FoundDeterminant,
    private readonly determined: Lexicon,
    private readonly table: Table,
    private readonly profiles: Profiles,
  ) {
    this.columns = columns;
    this.lift = lift;
    this.cover = cover;
    this.smoothing = smoothing;
    this.strength = strength;
  }

  get grouping(): Grouping {
    return this.groups ?? this.group();
  }

  /** By code: see `measureScatter`. */
  get scatter(): Float32Array {
    this.scatters ??= measureScatter(this.determined.codes, this.determined.profile, this.grouping);
    return this.scatters;
  }

  get headCounts(): HeadCounts {
    this.counts ??= headCountsOf(this.determined, this.grouping);
    return this.counts;
  }

  private group(): Grouping {
    const [outer, inner] = this.columns.map((column) => groupByColumn(this.table, this.profiles, column));
    this.groups = inner ? groupByBoth(outer, inner) : outer;
    return this.groups;
  }
}
