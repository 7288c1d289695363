import { isNull } from '@emend/text';
import { admitting } from '../admitting';
import { glanceAt } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { Sample } from '../sample';
import { LIKE_DATE, LIKE_TIMESTAMP } from '../times/looks';
import { openMoments } from '../times/moment-notation';
import type { ValueType } from '../value-type';

/** Some systems write these for no date. A rare one is an error, like any other that cannot be read. */
const ZERO = /^0(?:0*(?:[-/.]0+){2})?$/;
const MIN_ZERO_SHARE = 0.05;
const MIN_COVERAGE = 0.6;
/** The rest may be a spreadsheet's serial numbers. */
const MIN_LIKE_DATE = 0.25;

const hasZeros = ({ values }: Sample) => shareOf(values, ZERO) >= MIN_ZERO_SHARE;

export const date: ValueType = {
  scale: 'date',
  minCoverage: MIN_COVERAGE,
  suits(sample) {
    // Zeros will be read, so the other values alone must show that these are dates.
    const [values, needed] = hasZeros(sample)
      ? [sample.values.filter(({ text }) => !ZERO.test(text) && !isNull(text)), MIN_COVERAGE]
      : [sample.values, MIN_LIKE_DATE];
    return glanceAt({ values }, LIKE_DATE) >= needed && glanceAt({ values }, LIKE_TIMESTAMP) < 0.5;
  },
  async open(sample) {
    const notationFor = openMoments(sample, false);
    return hasZeros(sample) ? admitting(ZERO, notationFor) : notationFor;
  },
};
