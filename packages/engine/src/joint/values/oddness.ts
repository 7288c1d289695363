import { type Column, valueAt } from '@emend/table';
import { plainNumber } from '@emend/text';

// Ways in which a value can stand out in its column, on a common scale: −log of the share of rows that are as unusual.

/** Scores are binned, so that ranking them takes linear time. */
const BINS = 256;
/** About one row in a thousand. Rarer than that is no odder. */
const MAX_RARITY = 7;
/** In nats: no share of rows and no one character is more surprising than this. */
const MAX_SURPRISAL = 32;
export const MAX_MEAN_SURPRISAL = 8;

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** The bin of a score from 0 to `maxScore`. */
export const rankOf = (score: number, maxScore = MAX_SURPRISAL): number =>
  Math.min(BINS - 1, Math.fround(score) * (BINS / maxScore)) | 0;

/** For each rank, its rarity. `rows` says how many rows each of `ranks` stands for. */
export function raritiesOf(ranks: readonly number[], rows: readonly number[]): Float32Array {
  const total = sum(rows);
  const atRank = new Float64Array(BINS);
  for (let at = 0; at < ranks.length; at++) atRank[ranks[at]] += rows[at];
  const rarities = new Float32Array(BINS);
  for (let rank = BINS - 1, above = 0; rank >= 0; rank--) {
    above += atRank[rank];
    rarities[rank] = Math.min(MAX_RARITY, Math.log(total / above));
  }
  return rarities;
}

export function countTraits(traits: readonly number[], rows: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (let at = 0; at < traits.length; at++) counts.set(traits[at], (counts.get(traits[at]) ?? 0) + rows[at]);
  return counts;
}

/** Of shapes or of forms. Most are as rare as any, and are not listed. */
export interface TraitRarities {
  readonly listed: ReadonlyMap<number, number>;
  readonly others: number;
}

export function traitRarities(counts: ReadonlyMap<number, number>): TraitRarities {
  const held = [...counts].filter(([, count]) => count > 0);
  const rows = held.map(([, count]) => count);
  const total = sum(rows);
  const ranks = rows.map((count) => rankOf(Math.log(total / count)));
  const rarities = raritiesOf(ranks, rows);
  const others = ranks.reduce((highest, rank) => Math.max(highest, rarities[rank]), 0);
  const all = held.map(([trait], at) => [trait, rarities[ranks[at]]] as const);
  return { listed: new Map(all.filter(([, rarity]) => rarity < others)), others };
}

export const rarityOfTrait = ({ listed, others }: TraitRarities, trait: number): number =>
  listed.get(trait) ?? others;

const QUANTILE_SAMPLE = 2000;
const MAX_OUTLIER = 5;

export interface NumberRange {
  readonly low: number;
  readonly high: number;
}

/** The middle 80% of a mostly numeric column. */
export function usualNumbers(column: Column): NumberRange | undefined {
  const { length } = column.codes;
  const stride = Math.ceil(length / QUANTILE_SAMPLE);
  const sample: number[] = [];
  for (let row = 0; row < length; row += stride) {
    const number = plainNumber(valueAt(column, row));
    if (!Number.isNaN(number)) sample.push(number);
  }
  const sorted = Float64Array.from(sample).sort();
  const [low, high] = [0.1, 0.9].map((share) => sorted[Math.floor(share * sorted.length)]);
  return 2 * stride * sample.length > length && high > low ? { low, high } : undefined;
}

/** How far a number lies beyond the usual ones, in logs of their range. */
export function outlierScore(usual: NumberRange | undefined, text: string): number {
  if (!usual) return 0;
  const number = plainNumber(text);
  const beyond = Math.max(number - usual.high, usual.low - number) / (usual.high - usual.low);
  return beyond > 1 ? Math.fround(Math.min(MAX_OUTLIER, 2 * Math.log(beyond))) : 0;
}
