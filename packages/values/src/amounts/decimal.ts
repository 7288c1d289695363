/** An exact number, as "-1234.5": no needless zero, and no "-0". Equal numbers are equal texts. */
export type Decimal = string;

const ZERO = 48;

/** The number `whole.fraction` × 10^`exponent`. */
export function decimalOf(isNegative: boolean, whole: string, fraction: string, exponent = 0): Decimal {
  if (exponent !== 0) {
    const point = whole.length + exponent;
    const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
    return decimalOf(isNegative, digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point)));
  }
  let start = 0;
  let end = fraction.length;
  while (whole.charCodeAt(start) === ZERO) start++;
  while (end > 0 && fraction.charCodeAt(end - 1) === ZERO) end--;
  const units = whole.slice(start) || '0';
  const size = end === 0 ? units : `${units}.${fraction.slice(0, end)}`;
  return isNegative && size !== '0' ? `-${size}` : size;
}

/** Times a power of ten. It takes whatever JavaScript prints for a finite number, too. */
export function shift(value: string, exponent: number): Decimal {
  const [digits, power = 0] = value.split('e');
  const [whole, fraction = ''] = digits.replace('-', '').split('.');
  return decimalOf(value[0] === '-', whole, fraction, exponent + Number(power));
}

export function decimalsIn(value: Decimal): number {
  const point = value.indexOf('.');
  return point < 0 ? 0 : value.length - point - 1;
}

export const rounded = (value: number, decimals: number): Decimal =>
  shift(value.toFixed(Math.min(decimals, 20)), 0);
