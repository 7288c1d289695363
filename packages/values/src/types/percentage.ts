import { openAmounts } from '../amounts/amount-notation';
import { marksIn } from '../amounts/marks';
import { plainMark, spellingsOf } from '../amounts/units';
import type { ValueType } from '../value-type';

const UNITS = spellingsOf({
  percent: '%|pct|percent|per cent|prozent|procent|prosent|pour cent|por ciento|por cento',
  permille: '‰',
});
const PER_WHOLE: Readonly<Record<string, number>> = { fraction: 1, percent: 100, permille: 1000 };

/** The doubt of "0.05%" among 0.05s: its sign may be stray, or it may be a hundredth of them. */
const AMONG_FRACTIONS = 0.15;

const unitOf = (mark: string) => UNITS.get(plainMark(mark));

export const percentage: ValueType = {
  scale: 'number',
  suits(sample) {
    const { prefixes, suffixes } = marksIn(sample);
    return [...prefixes, ...suffixes].some(([mark]) => unitOf(mark));
  },
  async open(sample) {
    const areAllFractions =
      marksIn(sample).bare > 0.5 && !sample.values.some(({ text }) => /^[^.,\d]*(?:[2-9]|1\d)/.test(text));
    return openAmounts(sample, {
      unitOf,
      convert: (amount, from, to) => (amount * PER_WHOLE[to]) / PER_WHOLE[from],
      kinOf: () => ['percent', 'fraction'],
      doubtOf: (mark) => (areAllFractions && mark !== '' ? AMONG_FRACTIONS : 0),
      hasFractions: true,
    });
  },
};
