import { type Table, textsOf } from '@emend/table';
import { categoriesOf, outlineOf } from '@emend/text';
import { lengthsOf, skeletonsOf } from './skeletons';
import { bitsBelow, type Marks, type StrategyInput } from './strategy';

const THRESHOLDS = [0.1, 0.3, 0.5, 0.7, 0.9];
const MAX_BINS = 16;
const RARE_SHARES = [0.003, 0.02, 0.1];
const EMAIL = /^[^@\s]+@[^@\s]+\.[a-z]+$/i;

/** Those that a value has in common with its skeleton. */
export const SHAPE_TRAITS: readonly ((value: string) => unknown)[] = [
  (value) => value === value.toUpperCase() && value !== value.toLowerCase(),
  (value) => value === value.toLowerCase() && value !== value.toUpperCase(),
  (value) => /\p{Lu}/u.test(value) && !/\p{L}\p{Lu}|(?<!\p{L})\p{Ll}/u.test(value),
  (value) => /^\d+$/.test(value),
  (value) => EMAIL.test(value),
  (value) => value === '',
];

const topLevelDomain = (address: string) => address.slice(address.lastIndexOf('.') + 1);

/** Of values, or of skeletons. */
interface Histogram {
  readonly binOf: Uint32Array;
  /** Of all rows, for each bin. */
  readonly shares: number[];
}

function histogram(
  counts: Uint32Array,
  traitAt: (index: number) => unknown,
  maxBins: number,
): Histogram | undefined {
  const bins = new Map<unknown, number>();
  const binOf = new Uint32Array(counts.length);
  const sizes: number[] = [];
  let total = 0;
  for (let index = 0; index < counts.length; index++) {
    if (counts[index] === 0) continue;
    const key = traitAt(index);
    const bin = bins.get(key) ?? bins.set(key, bins.size).size - 1;
    if (bin === maxBins) return undefined;
    binOf[index] = bin;
    sizes[bin] = (sizes[bin] ?? 0) + counts[index];
    total += counts[index];
  }
  return { binOf, shares: sizes.map((size) => size / total) };
}

/** Lowers each of `rarest` to the share of its smallest bin. */
function lowerToBins(rarest: Float64Array, histograms: readonly Histogram[]): Float64Array {
  for (const { binOf, shares } of histograms) {
    for (let index = 0; index < rarest.length; index++)
      rarest[index] = Math.min(rarest[index], shares[binOf[index]]);
  }
  return rarest;
}

function peakShare({ shares }: Histogram): number {
  const peakBins = Math.min(3, Math.max(1, Math.floor(shares.length / 2)));
  return shares
    .toSorted((a, b) => b - a)
    .slice(0, peakBins)
    .reduce((sum, share) => sum + share, 0);
}

/**
 * dBoost's histogram model as Raha configures it (Mahdavi et al., SIGMOD 2019): where a trait has a few bins and
 * a clear peak, mark the cells in its small bins. Departure: blanks, rare values and rare shapes are also marked
 * on their own, whatever the number of bins. O(distinct values).
 */
export function histogramOutliers(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const values = textsOf(table.columns[column]);
  const { counts, blanks } = profiles[column];
  const { skeletons, skeletonOf } = skeletonsOf(values);
  const skeletonCounts = new Uint32Array(skeletons.length);
  for (let code = 0; code < counts.length; code++) skeletonCounts[skeletonOf[code]] += counts[code];
  const isEmail = Uint8Array.from(skeletonCounts, (_, index) => Number(EMAIL.test(skeletons.at(index))));
  const lengths = lengthsOf(values);
  const valueTraits: ((code: number) => unknown)[] = [
    (code) => lengths[code],
    (code) => categoriesOf(values.at(code)),
    (code) => values.at(code).replace(/\d+/g, '0'),
    (code) => isEmail[skeletonOf[code]] && topLevelDomain(values.at(code)),
    (code) => code,
  ];
  const ofValues = valueTraits.flatMap((trait) => histogram(counts, trait, MAX_BINS) ?? []);
  const ofShapes = SHAPE_TRAITS.flatMap(
    (trait) => histogram(skeletonCounts, (index) => trait(skeletons.at(index)), MAX_BINS) ?? [],
  );
  const outlines = histogram(
    skeletonCounts,
    (index) => outlineOf(skeletons.at(index)),
    Infinity,
  ) as Histogram;

  /** For each value, the share of its smallest bin. It lasts until the next call. */
  const shares = new Float64Array(values.length);
  const rarestIn = (bySkeleton: readonly Histogram[], byValue: readonly Histogram[]) => {
    const ofSkeleton = lowerToBins(new Float64Array(skeletons.length).fill(1), bySkeleton);
    for (let code = 0; code < shares.length; code++) shares[code] = ofSkeleton[skeletonOf[code]];
    return lowerToBins(shares, byValue);
  };
  const marks = (
    kind: 'rare-trait' | 'rare-value' | 'rare-shape',
    measures: Float64Array,
    limit: number,
  ): Marks => ({
    sign: { kind },
    per: 'code',
    bits: bitsBelow(measures, limit),
  });
  const published = THRESHOLDS.flatMap((peak) => {
    const hasPeak = (each: Histogram) => peakShare(each) > peak;
    const rarest = rarestIn(ofShapes.filter(hasPeak), ofValues.filter(hasPeak));
    return THRESHOLDS.map((rarity) => marks('rare-trait', rarest, rarity));
  });
  const [sizes, outlineShares] = [new Float64Array(counts), rarestIn([outlines], [])];
  return [
    ...published,
    { sign: { kind: 'blank' }, per: 'code', bits: blanks },
    marks('rare-value', sizes, 2),
    ...RARE_SHARES.flatMap((share) => [
      marks('rare-value', sizes, share * table.rowCount),
      marks('rare-shape', outlineShares, share),
    ]),
  ];
}
