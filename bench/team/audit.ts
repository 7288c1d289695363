import { errorsLeft } from '@emend/policy';
import { sampleIndexes, seededRandom } from '@emend/table';
import { mean, print, printAgainst, seedsUpTo, share } from './figure';

const SIZES = [500, 10_000, 1_000_000];
const ERROR_SHARES = [0.002, 0.01, 0.05, 0.3];
const SAMPLES = [20, 100, 400];
const AUDITS = 1000;
const TARGET = 0.93;

function coverageOf(size: number, errors: number, sampled: number): number {
  const random = seededRandom(1, 'audit', size, errors, sampled);
  return mean(
    seedsUpTo(AUDITS).map(() => {
      const wrong = sampleIndexes(size, sampled, random).filter((cell) => cell < errors).length;
      const interval = errorsLeft({ size, sampled, wrong });
      return Number(interval !== null && interval.low <= errors && errors <= interval.high);
    }),
  );
}

export function audit(): void {
  const coverages = SIZES.flatMap((size) =>
    ERROR_SHARES.flatMap((rate) =>
      SAMPLES.map((sampled) => coverageOf(size, Math.round(size * rate), sampled)),
    ),
  );
  console.log(`Errors left: how often the 95% interval holds the truth, in ${coverages.length} settings`);
  print(`mean, with ${AUDITS.toLocaleString('en')} audits each`, share(mean(coverages)));
  const worst = Math.min(...coverages);
  printAgainst('the worst setting', share(worst), `at least ${share(TARGET)}`, worst >= TARGET);
}
