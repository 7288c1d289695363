import { type Table, textsOf } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { lengthsOf } from './skeletons';
import { bitsBelow, type Marks, type StrategyInput } from './strategy';

const DEVIATIONS = [1, 1.3, 1.5, 1.7, 2, 2.3, 2.5, 2.7, 3];

/** Less than 0 by as many standard deviations as each measure lies from the mean. NaN where there is no measure or no spread. */
function nearnessToMean(measures: Float64Array, counts: Uint32Array): Float64Array {
  let [size, sum, squares] = [0, 0, 0];
  for (let code = 0; code < measures.length; code++) {
    if (!Number.isFinite(measures[code])) continue;
    size += counts[code];
    sum += counts[code] * measures[code];
  }
  const mean = sum / size;
  for (let code = 0; code < measures.length; code++)
    if (Number.isFinite(measures[code])) squares += counts[code] * (measures[code] - mean) ** 2;
  const deviation = Math.sqrt(squares / size);
  const nearness = new Float64Array(measures.length);
  for (let code = 0; code < measures.length; code++)
    nearness[code] = -Math.abs(measures[code] - mean) / deviation;
  return nearness;
}

/**
 * dBoost's Gaussian model as Raha configures it (Mahdavi et al., SIGMOD 2019): mark the cells whose number, or
 * whose length, lies over k standard deviations from the mean. Departure: the two traits mark separately, so that
 * a reason can say which it was. O(distinct values).
 */
export function gaussianOutliers(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const values = textsOf(table.columns[column]);
  const { counts, blanks } = profiles[column];
  const outliers = (kind: 'far-number' | 'far-length', measures: Float64Array): Marks[] => {
    const nearness = nearnessToMean(measures, counts);
    return DEVIATIONS.map((limit) => ({ sign: { kind }, per: 'code', bits: bitsBelow(nearness, -limit) }));
  };
  const numbers = new Float64Array(values.length);
  for (let code = 0; code < values.length; code++)
    numbers[code] = hasBit(blanks, code) ? Number.NaN : Number(values.at(code));
  return [...outliers('far-number', numbers), ...outliers('far-length', lengthsOf(values))];
}
