import { plainNumber } from '../traits';
import { counted, figure } from '../words';
import type { RuleKind, StringRule } from './string-rule';

/** How a number may be written among other text. */
const NOTATIONS = {
  point: {
    pattern: /-?\d[\d,]*(\.\d+)?(e[-+]?\d+)?|-?\.\d+/i,
    plain: (text: string) => text.replaceAll(',', ''),
  },
  comma: { pattern: /-?\d[\d.]*,\d+/, plain: (text: string) => text.replaceAll('.', '').replace(',', '.') },
};
/** Enough for any measurement, and few enough to hide the rounding of binary arithmetic. */
const SIGNIFICANT_DIGITS = 15;
const MAX_DECIMALS = 20;

function firstNumber(text: string, { pattern, plain }: typeof NOTATIONS.point): number {
  const digits = plain(pattern.exec(text)?.[0] ?? 'none');
  // A longer run of digits is an identifier, which arithmetic would spoil.
  return digits.replace('-', '').length > SIGNIFICANT_DIGITS && !digits.includes('.')
    ? Number.NaN
    : Number(digits);
}

function scaling(power: number): string {
  if (power === 0) return 'Write just the number';
  return `${power > 0 ? 'Multiply' : 'Divide'} the number by ${figure(10 ** Math.abs(power))}`;
}

/** The first number in the value, times a power of ten, in its shortest form or with the correction's decimals. */
export const numberRules: RuleKind = (wrong, right) => {
  const target = plainNumber(right);
  const decimals = Math.min(MAX_DECIMALS, right.split('.')[1]?.length ?? 0);
  return Object.entries(NOTATIONS).flatMap(([name, notation]) => {
    const source = firstNumber(wrong, notation);
    if (Number.isNaN(source + target)) return [];
    const power = source && target ? Math.round(Math.log10(Math.abs(target / source))) : 0;
    const rule = (format: string, title: string, print: (scaled: number) => string): StringRule => ({
      key: `number ${name} ${power} ${format}`,
      title,
      apply(text) {
        const scaled = firstNumber(text, notation) * 10 ** power;
        return Number.isFinite(scaled) ? print(scaled) : undefined;
      },
    });
    const rounding = decimals === 0 ? 'rounded' : `with ${counted(decimals, 'decimal')}`;
    return [
      rule('shortest', scaling(power), (scaled) => String(Number(scaled.toPrecision(SIGNIFICANT_DIGITS)))),
      rule(String(decimals), `${scaling(power)}, ${rounding}`, (scaled) => scaled.toFixed(decimals)),
    ];
  });
};
