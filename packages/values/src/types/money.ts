import { openAmounts } from '../amounts/amount-notation';
import { marksIn, parseWithMillions } from '../amounts/marks';
import { plainMark, spellingsOf } from '../amounts/units';
import { memo } from '../memo';
import type { Sample } from '../sample';
import type { ValueType } from '../value-type';

/** Signs and words for one currency, or for each of several: the likeliest first. */
const SIGNS = spellingsOf({
  EUR: '€|eur|euro|euros',
  GBP: '£|gbp',
  USD: 'us$|usd',
  'USD CAD AUD NZD MXN SGD HKD ARS CLP COP TWD': '$|dollar|dollars',
  'JPY CNY': '¥|￥',
  JPY: '円|yen|jpy|\\',
  CNY: '元|rmb|yuan',
  'SEK NOK DKK ISK': 'kr|kronor|kroner',
  'INR PKR LKR NPR': 'rs|₨|rupees',
  INR: '₹|inr',
  CHF: 'fr|sfr|chf|franken',
  BRL: 'r$|reais|brl',
  CAD: 'c$|ca$',
  AUD: 'a$|au$',
  NZD: 'nz$',
  HKD: 'hk$',
  SGD: 's$',
  MXN: 'mx$',
  PLN: 'zł|zl',
  CZK: 'kč',
  RUB: '₽|руб',
  UAH: '₴|грн',
  TRY: '₺|tl',
  KRW: '₩|원',
  ILS: '₪',
  NGN: '₦',
  PHP: '₱',
  THB: '฿',
  VND: '₫',
  IDR: 'rp',
  MYR: 'rm',
});

/** Signs that are more often something else, and so count only beside their code. */
const WEAK_SIGNS: Readonly<Record<string, string>> = { R: 'ZAR', Ft: 'HUF', lei: 'RON' };
/** The doubt that "CAD 5" is in the currency of the dollars around it. */
const OTHER_DOLLAR = 0.15;

const isCode = memo(
  (mark: string) => /^[A-Z]{3}$/.test(mark) && Intl.supportedValuesOf('currency').includes(mark),
);

const currenciesOf = (mark: string): string[] =>
  SIGNS.get(plainMark(mark))?.split(' ') ?? (isCode(mark) ? [mark] : []);

function marksOf(sample: Sample): string[] {
  const { prefixes, suffixes } = marksIn(sample);
  return [...prefixes, ...suffixes].map(([mark]) => mark);
}

export const money: ValueType = {
  scale: 'number',
  suits: (sample) => marksOf(sample).some((mark) => currenciesOf(mark).length > 0),
  async open(sample) {
    const marks = marksOf(sample);
    const mentions = [...marks, ...sample.header.toUpperCase().split(/[^A-Z]+/)]
      .map(currenciesOf)
      .flatMap((codes) => (codes.length === 1 ? codes : []));
    const named = new Set(mentions);
    const unitOf = (mark: string) => {
      if (named.has(WEAK_SIGNS[mark])) return WEAK_SIGNS[mark];
      if (named.has(mark.toUpperCase())) return mark.toUpperCase();
      const codes = currenciesOf(mark);
      const met = codes.filter((code) => named.has(code));
      // Beside both SEK and NOK, "kr" is a currency that the column does not name.
      return met.length > 1 ? mark : (met.at(0) ?? codes.at(0));
    };
    const dollar = marks.includes('$') ? unitOf('$') : undefined;
    const isDollarKnown = dollar === 'USD' || mentions.filter((code) => code === dollar).length > 1;
    return openAmounts(sample, {
      unitOf,
      doubtOf: (mark) =>
        !isDollarKnown && mark !== '$' && mark !== '' && unitOf(mark) === dollar ? OTHER_DOLLAR : 0,
      parse: parseWithMillions,
    });
  },
};
