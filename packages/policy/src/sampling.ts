/** Cells drawn uniformly, without replacement, from `size` cells, and how many of them were wrong. */
export interface Sample {
  readonly size: number;
  readonly sampled: number;
  readonly wrong: number;
}

const RISK = 0.05;
/** Stands in for an endless pattern: at this size, drawing without replacement is binomial to many digits. */
const ENDLESS = 1e12;

function assertPossible({ size, sampled, wrong }: Sample): void {
  const isWhole = [Math.min(size, ENDLESS), sampled, wrong].every(Number.isInteger);
  if (isWhole && wrong >= 0 && wrong <= sampled && sampled <= size) return;
  throw new RangeError(`No sample has ${wrong} wrong among ${sampled} cells drawn from ${size}.`);
}

/** The hypergeometric chance of finding at most `wrong`, were there `errors` in all. Sums outwards from the mode. */
function chanceOfAtMost({ size, sampled, wrong }: Sample, errors: number): number {
  const stepUp = (found: number) =>
    ((errors - found) * (sampled - found)) / ((found + 1) * (size - errors - sampled + found + 1));
  const [least, most] = [Math.max(0, sampled + errors - size), Math.min(sampled, errors)];
  const mode = Math.min(most, Math.max(least, Math.floor(((sampled + 1) * (errors + 1)) / (size + 2))));
  let [within, total] = [mode <= wrong ? 1 : 0, 1];
  for (const direction of [1, -1]) {
    let weight = 1;
    for (
      let found = mode + direction;
      found >= least && found <= most && weight > 1e-18;
      found += direction
    ) {
      weight *= direction > 0 ? stepUp(found - 1) : 1 / stepUp(found);
      total += weight;
      if (found <= wrong) within += weight;
    }
  }
  return within / total;
}

/** The least whole number from `low` to `high` that passes, where all above it pass too and `high` does. */
function leastPassing(low: number, high: number, passes: (value: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The most errors under which finding so few still has a chance above `risk`. */
function mostErrors(sample: Sample, risk: number): number {
  const { size, sampled, wrong } = sample;
  return leastPassing(wrong, size - sampled + wrong, (errors) => chanceOfAtMost(sample, errors + 1) <= risk);
}

/**
 * How many of the table's cells were wrong when the audit was drawn, those that it found included, with an exact
 * 95% interval. Null before anything is audited.
 */
export function errorsLeft(audit: Sample): { estimate: number; low: number; high: number } | null {
  assertPossible(audit);
  const { size, sampled, wrong } = audit;
  if (size === Infinity) throw new RangeError('Errors can only be counted in a table of finite size.');
  if (sampled === 0) return null;
  return {
    estimate: Math.round((size * wrong) / sampled),
    low: size - mostErrors({ size, sampled, wrong: sampled - wrong }, RISK / 2),
    high: mostErrors(audit, RISK / 2),
  };
}

/** With 95% confidence, at most this share of the pattern's cells is wrong. `size` may be Infinity. */
export function wrongShareBound(sample: Sample): number {
  assertPossible(sample);
  const size = Math.min(sample.size, ENDLESS);
  return size === 0 ? 0 : mostErrors({ ...sample, size }, RISK) / size;
}

/** The fewest cells to inspect so that finding `wrong` of them wrong still gives `bound`. Null if no sample would. */
export function sampleSizeFor({
  size,
  bound,
  wrong = 0,
}: {
  size: number;
  bound: number;
  wrong?: number;
}): number | null {
  const gives = (sampled: number) => wrongShareBound({ size, sampled, wrong }) <= bound;
  if (wrong > size || (size === Infinity ? !(bound > 0) : !gives(size))) return null;
  // Doubling first, since judging a huge sample is slow and the answer is mostly small.
  const most = Math.min(size, ENDLESS);
  let enough = wrong;
  while (enough < most && !gives(enough)) enough = Math.min(most, 2 * enough + 1);
  return leastPassing(wrong, enough, gives);
}
