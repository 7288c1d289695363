import { SURE } from '@emend/table';
import type { Claim } from './trust';

/** Where each band of confidence starts. */
const BANDS = [0, 0.5, 0.7, SURE, 0.97, 0.99];

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/**
 * Confidence against accuracy, in each band that has claims. Each table's claims share a weight of one, so that a
 * table with many easy repairs cannot hide another's mistakes.
 */
export function calibrate(claimsByTable: readonly (readonly Claim[])[]) {
  const weighted = claimsByTable.flatMap((claims) =>
    claims.map((claim) => ({ ...claim, weight: 1 / claims.length })),
  );
  const whole = sum(weighted.map(({ weight }) => weight));
  return BANDS.flatMap((from, band) => {
    const own = weighted.filter(({ confidence }) => BANDS.findLastIndex((low) => confidence >= low) === band);
    if (own.length === 0) return [];
    const total = (figure: (claim: Claim) => number) => sum(own.map((claim) => claim.weight * figure(claim)));
    const weight = total(() => 1);
    return {
      from,
      proposals: own.length,
      share: weight / whole,
      confidence: total(({ confidence }) => confidence) / weight,
      accuracy: total(({ isRight }) => Number(isRight)) / weight,
    };
  });
}
