import { openAmounts } from '../amounts/amount-notation';
import { marksIn, parseWithMillions } from '../amounts/marks';
import { parseNumeral } from '../amounts/numeral';
import type { ValueType } from '../value-type';

export const number: ValueType = {
  scale: 'number',
  suits: (sample) => marksIn(sample).bare >= 0.5,
  open: async (sample) =>
    openAmounts(sample, {
      unitOf: () => undefined,
      parse: marksIn(sample).hasMillions ? parseWithMillions : parseNumeral,
    }),
};
