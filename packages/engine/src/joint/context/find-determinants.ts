import type { Table } from '@emend/table';
import { type Contingency, DependencyMiner, highest, SHORTLIST } from '@emend/table/dependency-miner';
import { agreement } from '../../profile/dependencies';
import { keptByColumn } from '../../profile/kept-by-column';
import { type ColumnCounts, isKey } from './column-counts';
import { firstGroups, type KeySample, type Limits, PairSampler } from './key-samples';

/** Columns within whose groups rows tend to agree on some other column: an approximate functional dependency. */
export interface FoundDeterminant {
  readonly columns: readonly number[];
  /** From 0, where rows of a group agree no more than any two rows, to 1, where they always do. */
  readonly lift: number;
  /** The share of rows that are not alone in their group. */
  readonly cover: number;
  /** How many rows it takes for a group to count as much as the whole column. */
  readonly smoothing: number;
  /** Its say among the column's determinants. Grows steeply as `lift` nears 1. */
  readonly strength: number;
}

const SAMPLE: Limits = { rows: 3000, rowsPerGroup: 300 };
const MIN_ROWS = 10;
const MIN_LIFT = 0.15;
/** In nats: what knowing the group must add to the likelihood of the sample. */
const MIN_GAIN = 10;
const SMOOTHINGS = [0.03, 0.1, 0.3, 1, 3, 10, 30];
const MAX_DETERMINANTS = 8;

interface Candidate {
  readonly columns: readonly number[];
  readonly groups: KeySample;
}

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

/** Judges how well groups predict a column, leaving each row out of its own prediction. */
function judgeFor({ counts: rowsOf, nullCount }: ColumnCounts, rowCount: number) {
  const filledRows = rowCount - nullCount;
  /** For each value of each sampled group: its rows there, the group's rows, and its share of the column. */
  const entries = new Float64Array(3 * (SAMPLE.rows + SAMPLE.rowsPerGroup));

  return (counted: Contingency, { columns, groups }: Candidate): FoundDeterminant | undefined => {
    const { groupCount, sizes, starts, codes, counts } = counted;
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
    return { columns, lift, cover: partnered / groups.keyedRows, smoothing: best.smoothing, strength };
  };
}

const PAIR = { triedBelowLift: 0.8, seeds: 2, minLift: 0.75, minExtraLift: 0.15, minCover: 0.3 };
/** In a wide table, only the few second columns that do best on this much are measured in full. */
const GLANCE: Limits = { rows: 300, rowsPerGroup: 30 };
const PAIRS_MEASURED = 8;

const sampleOf = keptByColumn(
  ({ codes }, profile: ColumnCounts) => firstGroups(codes, profile, SAMPLE),
  ({ type }) => type,
);

/** What predicts `column`, best first. It measures bounded samples of whole groups, and in full only a shortlist. */
export function findDeterminants(
  table: Table,
  { column, profiles }: { column: number; profiles: readonly ColumnCounts[] },
): FoundDeterminant[] {
  const repeats = (other: number) =>
    profiles[other].counts.length > 1 && !isKey(profiles[other].counts.length, table.rowCount);
  if (!repeats(column)) return [];
  const own = profiles[column];
  const miner = new DependencyMiner({
    codes: table.columns[column].codes,
    counts: own.counts,
    blanks: own.nulls,
  });
  const judge = judgeFor(own, table.rowCount);
  const others = [...profiles.keys()].filter((other) => other !== column && repeats(other));
  const singles = miner
    .mine(
      others.map((other) => ({ columns: [other], groups: sampleOf(table.columns[other], profiles[other]) })),
      judge,
    )
    .sort((a, b) => b.strength * b.cover - a.strength * a.cover)
    .slice(0, MAX_DETERMINANTS);
  if (singles.length === 0 || singles[0].lift >= PAIR.triedBelowLift) return singles;

  // No one column will do. Try the pairs that include one of the best.
  const minLift = Math.max(PAIR.minLift, singles[0].lift + PAIR.minExtraLift);
  let best: FoundDeterminant | undefined;
  for (const { columns } of singles.slice(0, PAIR.seeds)) {
    const [outer] = columns;
    const sampler = new PairSampler(table, profiles, outer, SAMPLE);
    const inners = others.filter((inner) => inner !== outer);
    const tried = highest(inners, inners.length > SHORTLIST ? PAIRS_MEASURED : SHORTLIST, (inner) => {
      const { rows, agreeing } = agreement(miner.count(sampler.splitBy(inner, GLANCE)));
      return agreeing / (rows + MIN_ROWS);
    });
    for (const inner of tried) {
      const groups = sampler.splitBy(inner, SAMPLE);
      const pair = judge(miner.count(groups), { columns: [outer, inner], groups });
      if (!pair || pair.lift <= minLift || pair.cover <= PAIR.minCover) continue;
      if (!best || pair.lift * pair.cover > best.lift * best.cover) best = pair;
    }
  }
  // The best of many pairs flatters itself, so it must not drown out the single columns.
  return best
    ? [...singles, { ...best, strength: Math.min(best.strength, 4 * singles[0].strength + 10) }]
    : singles;
}
