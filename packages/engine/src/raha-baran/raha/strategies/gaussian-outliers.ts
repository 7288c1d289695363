import { isBlank, type Table, textsOf } from '@emend/table';
import { bitsWhere } from '@emend/table/bit-set';
import type { Marks, StrategyInput } from './strategy';

const DEVIATIONS = [1, 1.3, 1.5, 1.7, 2, 2.3, 2.5, 2.7, 3];

/** How many standard deviations each measure lies from the mean. NaN where there is no measure or no spread. */
function distancesFromMean(measures: Float64Array, counts: Uint32Array): Float64Array {
  const sum = (term: (measure: number) => number) =>
    measures.reduce(
      (total, measure, code) => (Number.isFinite(measure) ? total + counts[code] * term(measure) : total),
      0,
    );
  const size = sum(() => 1);
  const mean = sum((measure) => measure) / size;
  const deviation = Math.sqrt(sum((measure) => (measure - mean) ** 2) / size);
  return measures.map((measure) => Math.abs(measure - mean) / deviation);
}

/**
 * dBoost's Gaussian model as Raha configures it (Mahdavi et al., SIGMOD 2019): mark the cells whose number, or
 * whose length, lies over k standard deviations from the mean. Departure: the two traits mark separately, so that
 * a reason can say which it was. O(distinct values).
 */
export function gaussianOutliers(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const values = textsOf(table.columns[column]);
  const outliers = (kind: 'far-number' | 'far-length', measure: (value: string) => number): Marks[] => {
    const measures = new Float64Array(values.length).map((_, code) => measure(values.at(code)));
    const distances = distancesFromMean(measures, profiles[column].counts);
    return DEVIATIONS.map((limit) => ({
      sign: { kind },
      per: 'code',
      bits: bitsWhere(values.length, (code) => distances[code] > limit),
    }));
  };
  return [
    ...outliers('far-number', (value) => (isBlank(value) ? Number.NaN : Number(value))),
    ...outliers('far-length', (value) => value.length),
  ];
}
