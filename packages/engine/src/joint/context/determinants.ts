import type { Table } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { type Contingency, DependencyMiner } from '@emend/table/dependency-miner';
import type { ValueProfile } from '../values/value-profile';
import { type Grouping, groupByBoth, groupByColumn } from './grouping';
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

const SAMPLE = { rows: 3000, rowsPerGroup: 300 };
const MIN_ROWS = 10;
const MIN_LIFT = 0.15;
/** In nats: what knowing the group must add to the likelihood of the sample. */
const MIN_GAIN = 10;
const SMOOTHINGS = [0.03, 0.1, 0.3, 1, 3, 10, 30];
const MAX_DETERMINANTS = 8;
/** A column with more distinct values than this is a key, which neither groups rows nor can be predicted. */
const KEY_SHARE = 0.95;

function gainWith(entries: Float64Array, used: number, smoothing: number): number {
  let gain = 0;
  for (let at = 0; at < used; at += 3) {
    const share = entries[at + 2];
    gain +=
      entries[at] *
      Math.log((entries[at] - 1 + smoothing * share) / (entries[at + 1] - 1 + smoothing) / share);
  }
  return gain;
}

/** Judges how well groupings predict the column of `profile`, leaving each row out of its own prediction. */
function judgeFor({ counts: rowsOf, nulls }: ValueProfile) {
  const filledRows = rowsOf.reduce((sum, count, code) => sum + (hasBit(nulls, code) ? 0 : count), 0);
  /** For each value of each sampled group: its rows there, the group's rows, and its share of the column. */
  const entries = new Float64Array(3 * (SAMPLE.rows + SAMPLE.rowsPerGroup));

  return (counted: Contingency, grouping: Grouping): Measured | undefined => {
    const { keyedRows, groupCount, sizes, starts, codes, counts } = counted;
    let used = 0;
    let partnered = 0;
    let agreeing = 0;
    let byChance = 0;
    for (let group = 0; group < groupCount; group++) {
      const size = sizes[group];
      if (size < 2) continue;
      partnered += size;
      for (let at = starts[group]; at < starts[group + 1]; at++) {
        const count = counts[at];
        const share = Math.max(rowsOf[codes[at]] - 1, 0.5) / filledRows;
        agreeing += (count * (count - 1)) / (size - 1);
        byChance += count * share;
        entries[used++] = count;
        entries[used++] = size;
        entries[used++] = share;
      }
    }
    const lift = (agreeing - byChance) / (partnered - byChance);
    if (partnered < MIN_ROWS || !(lift >= MIN_LIFT)) return undefined;

    let best = { smoothing: 0, gain: Number.NEGATIVE_INFINITY };
    for (const smoothing of SMOOTHINGS) {
      const gain = gainWith(entries, used, smoothing);
      if (gain < best.gain) break;
      best = { smoothing, gain };
    }
    if (best.gain < MIN_GAIN) return undefined;
    const strength = (lift / (1.05 - lift)) ** 2;
    return { grouping, lift, cover: partnered / keyedRows, smoothing: best.smoothing, strength };
  };
}

const PAIR = { triedBelowLift: 0.8, seeds: 2, minLift: 0.75, minExtraLift: 0.15, minCover: 0.3 };

/** Where no one column will do, the best pair that includes one of the best single ones. */
function bestPair(
  measure: (candidates: Grouping[]) => Measured[],
  singles: readonly Measured[],
  groupings: readonly Grouping[],
): Measured[] {
  if (singles.length === 0 || singles[0].lift >= PAIR.triedBelowLift) return [];
  const minLift = Math.max(PAIR.minLift, singles[0].lift + PAIR.minExtraLift);
  let best: Measured | undefined;
  for (const { grouping: outer } of singles.slice(0, PAIR.seeds)) {
    for (const inner of groupings) {
      // One at a time, since each takes as much memory as three columns.
      const [pair] = inner === outer ? [] : measure([groupByBoth(outer, inner)]);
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
  const { codes } = table.columns[column];
  const own = profiles[column];
  const miner = new DependencyMiner({ codes, codeCount: own.counts.length, blanks: own.nulls }, SAMPLE);
  const judge = judgeFor(own);
  const measure = (candidates: Grouping[]) => miner.mine(candidates, judge);
  const groupings = profiles.flatMap((_, other) =>
    other !== column && repeats(other) ? groupByColumn(table, profiles, other) : [],
  );
  const singles = measure(groupings)
    .sort((a, b) => b.strength * b.cover - a.strength * a.cover)
    .slice(0, MAX_DETERMINANTS);
  return [...singles, ...bestPair(measure, singles, groupings)].map(
    ({ grouping, lift, cover, smoothing, strength }) => {
      const scatter = measureScatter(codes, own, grouping);
      return { grouping, lift, cover, smoothing, strength, scatter };
    },
  );
}
