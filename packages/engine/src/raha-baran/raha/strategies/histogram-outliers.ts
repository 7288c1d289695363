import { type Table, type Texts, textsOf } from '@emend/table';
import { bitsWhere } from '@emend/table/bit-set';
import { categoriesOf, outlineOf } from '@emend/text';
import type { Marks, StrategyInput } from './strategy';

const THRESHOLDS = [0.1, 0.3, 0.5, 0.7, 0.9];
const MAX_BINS = 16;
const RARE_SHARES = [0.003, 0.02, 0.1];
const EMAIL = /^[^@\s]+@[^@\s]+\.([a-z]+)$/i;

type Trait = (value: string) => unknown;

const TRAITS: readonly Trait[] = [
  (value) => value === value.toUpperCase() && value !== value.toLowerCase(),
  (value) => value === value.toLowerCase() && value !== value.toUpperCase(),
  (value) => /\p{Lu}/u.test(value) && !/\p{L}\p{Lu}|(?<!\p{L})\p{Ll}/u.test(value),
  (value) => /^\d+$/.test(value),
  (value) => value.length,
  categoriesOf,
  (value) => value.replace(/\d+/g, '0'),
  (value) => EMAIL.test(value),
  (value) => EMAIL.exec(value)?.[1],
  (value) => value,
  (value) => value === '',
];

interface Histogram {
  readonly binOfCode: Uint32Array;
  /** Of all rows, for each bin. */
  readonly shares: number[];
}

function histogram(values: Texts, counts: Uint32Array, trait: Trait, maxBins: number): Histogram | undefined {
  const bins = new Map<unknown, number>();
  const binOfCode = new Uint32Array(values.length);
  const sizes: number[] = [];
  let total = 0;
  for (let code = 0; code < values.length; code++) {
    if (counts[code] === 0) continue;
    const key = trait(values.at(code));
    const bin = bins.get(key) ?? bins.set(key, bins.size).size - 1;
    if (bin === maxBins) return undefined;
    binOfCode[code] = bin;
    sizes[bin] = (sizes[bin] ?? 0) + counts[code];
    total += counts[code];
  }
  return { binOfCode, shares: sizes.map((size) => size / total) };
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
  const marks = (
    kind: 'rare-trait' | 'rare-value' | 'rare-shape',
    test: (code: number) => boolean,
  ): Marks => ({
    sign: { kind },
    per: 'code',
    bits: bitsWhere(values.length, test),
  });
  const histograms = TRAITS.flatMap((trait) => histogram(values, counts, trait, MAX_BINS) ?? []);
  const published = THRESHOLDS.flatMap((peak) => {
    const rarest = new Float64Array(values.length).fill(1);
    for (const { binOfCode, shares } of histograms.filter((each) => peakShare(each) > peak)) {
      for (let code = 0; code < values.length; code++)
        rarest[code] = Math.min(rarest[code], shares[binOfCode[code]]);
    }
    return THRESHOLDS.map((rarity) => marks('rare-trait', (code) => rarest[code] < rarity));
  });
  const shapes = histogram(values, counts, outlineOf, Infinity) as Histogram;
  return [
    ...published,
    { sign: { kind: 'blank' }, per: 'code', bits: blanks },
    marks('rare-value', (code) => counts[code] === 1),
    ...RARE_SHARES.flatMap((share) => [
      marks('rare-value', (code) => counts[code] < share * table.rowCount),
      marks('rare-shape', (code) => shapes.shares[shapes.binOfCode[code]] < share),
    ]),
  ];
}
