import type { Table } from '@emend/table';
import { hasBit } from '../../bit-set';
import type { ValueProfile } from '../values/value-profile';
import { type Grouping, groupByColumn, splitGroups } from './grouping';
import { measureScatter } from './scatter';

/** A grouping within which rows tend to agree on some other column: an approximate functional dependency. */
export interface Determinant {
  readonly grouping: Grouping;
  /** From 0, where rows of a group agree no more than any two rows, to 1, where they always do. */
  readonly lift: number;
  /** The share of rows that are not alone in their group. */
  readonly cover: number;
  /** How many rows it takes for a group to count as much as the whole column. */
  readonly smoothing: number;
  /** Its say among the column's determinants. Grows steeply as `lift` nears 1. */
  readonly strength: number;
  /** By code: see `measureScatter`. */
  readonly scatter: Float32Array;
}

type Measured = Omit<Determinant, 'scatter'>;

const SAMPLE_ROWS = 3000;
const SAMPLE_ROWS_PER_GROUP = 300;
const MIN_ROWS = 10;
const MIN_LIFT = 0.15;
/** In nats: what knowing the group must add to the likelihood of the sample. */
const MIN_GAIN = 10;
const SMOOTHINGS = [0.03, 0.1, 0.3, 1, 3, 10, 30];
const MAX_DETERMINANTS = 8;
/** A column with more distinct values than this is a key, which neither groups rows nor can be predicted. */
const KEY_SHARE = 0.95;

/** Measures how well groupings predict one column, leaving each row out of its own prediction. */
class Gauge {
  private readonly tally: Uint32Array;
  private readonly filledRows: number;
  /** For each value of each sampled group: its rows there, the group's rows, and its share of the column. */
  private readonly entries = new Float64Array(3 * (SAMPLE_ROWS + SAMPLE_ROWS_PER_GROUP));
  private used = 0;

  constructor(
    private readonly codes: Uint32Array,
    private readonly profile: ValueProfile,
  ) {
    this.tally = new Uint32Array(profile.counts.length);
    this.filledRows = profile.counts.reduce(
      (sum, count, code) => sum + (hasBit(profile.nulls, code) ? 0 : count),
      0,
    );
  }

  private addGroup(rows: Uint32Array, start: number, end: number): void {
    const { codes, tally, entries } = this;
    const { nulls, counts } = this.profile;
    let size = 0;
    for (let at = start; at < end; at++) {
      const code = codes[rows[at]];
      if (hasBit(nulls, code)) continue;
      tally[code]++;
      size++;
    }
    for (let at = start; at < end; at++) {
      const code = codes[rows[at]];
      if (tally[code] > 0 && size > 1) {
        entries[this.used++] = tally[code];
        entries[this.used++] = size;
        entries[this.used++] = Math.max(counts[code] - 1, 0.5) / this.filledRows;
      }
      tally[code] = 0;
    }
  }

  private gainWith(smoothing: number): number {
    const { entries } = this;
    let gain = 0;
    for (let at = 0; at < this.used; at += 3) {
      const share = entries[at + 2];
      gain +=
        entries[at] *
        Math.log((entries[at] - 1 + smoothing * share) / (entries[at + 1] - 1 + smoothing) / share);
    }
    return gain;
  }

  measure(grouping: Grouping): Measured | undefined {
    const { counts, starts, rows, nulls } = grouping;
    const { entries } = this;
    this.used = 0;
    let sampled = 0;
    for (let group = 0; group < counts.length && sampled < SAMPLE_ROWS; group++) {
      if (hasBit(nulls, group)) continue;
      const size = Math.min(counts[group], SAMPLE_ROWS_PER_GROUP);
      sampled += size;
      if (size > 1) this.addGroup(rows, starts[group], starts[group] + size);
    }
    let [partnered, agreeing, byChance] = [0, 0, 0];
    for (let at = 0; at < this.used; at += 3) {
      partnered += entries[at];
      agreeing += (entries[at] * (entries[at] - 1)) / (entries[at + 1] - 1);
      byChance += entries[at] * entries[at + 2];
    }
    const lift = (agreeing - byChance) / (partnered - byChance);
    if (partnered < MIN_ROWS || !(lift >= MIN_LIFT)) return undefined;

    let best = { smoothing: 0, gain: Number.NEGATIVE_INFINITY };
    for (const smoothing of SMOOTHINGS) {
      const gain = this.gainWith(smoothing);
      if (gain < best.gain) break;
      best = { smoothing, gain };
    }
    if (best.gain < MIN_GAIN) return undefined;
    const strength = (lift / (1.05 - lift)) ** 2;
    return { grouping, lift, cover: partnered / sampled, smoothing: best.smoothing, strength };
  }
}

const PAIR = { triedBelowLift: 0.8, seeds: 2, minLift: 0.75, minExtraLift: 0.15, minCover: 0.3 };

/** Where no one column will do, the best pair that includes one of the best single ones. */
function bestPair(gauge: Gauge, singles: readonly Measured[], groupings: readonly Grouping[]): Measured[] {
  if (singles.length === 0 || singles[0].lift >= PAIR.triedBelowLift) return [];
  const minLift = Math.max(PAIR.minLift, singles[0].lift + PAIR.minExtraLift);
  let best: Measured | undefined;
  for (const { grouping: outer } of singles.slice(0, PAIR.seeds)) {
    for (const inner of groupings) {
      const pair = inner === outer ? undefined : gauge.measure(splitGroups(outer, inner));
      if (!pair || pair.lift <= minLift || pair.cover <= PAIR.minCover) continue;
      if (!best || pair.lift * pair.cover > best.lift * best.cover) best = pair;
    }
  }
  // The best of many pairs flatters itself, so it must not drown out the single columns.
  return best ? [{ ...best, strength: Math.min(best.strength, 4 * singles[0].strength + 10) }] : [];
}

/** What predicts `column`, best first. Time is linear in the columns, and for pairs in the rows. */
export function findDeterminants(
  table: Table,
  { column, profiles }: { column: number; profiles: readonly ValueProfile[] },
): Determinant[] {
  const repeats = (other: number) =>
    profiles[other].counts.length > 1 && profiles[other].counts.length < KEY_SHARE * table.rowCount;
  if (!repeats(column)) return [];
  const gauge = new Gauge(table.columns[column].codes, profiles[column]);
  const groupings = profiles.flatMap((_, other) =>
    other !== column && repeats(other) ? groupByColumn(table, profiles, other) : [],
  );
  const singles = groupings
    .flatMap((grouping) => gauge.measure(grouping) ?? [])
    .sort((a, b) => b.strength * b.cover - a.strength * a.cover)
    .slice(0, MAX_DETERMINANTS);
  return [...singles, ...bestPair(gauge, singles, groupings)].map(
    ({ grouping, lift, cover, smoothing, strength }) => {
      const scatter = measureScatter(table.columns[column].codes, profiles[column], grouping);
      return { grouping, lift, cover, smoothing, strength, scatter };
    },
  );
}
