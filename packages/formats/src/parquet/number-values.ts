import { JSON_NUMBER } from '../jsonl/json-text';

/** Far more than any type holds. It keeps `1e999999999` from being worked out. */
const MAX_DIGITS = 400;
/** The commonest case, which needs no taking apart. */
const SHORT_INTEGER = /^-?[1-9]\d{0,14}$/;

/** A number as its digits, with no zeros at either end, times a power of ten. Zero has no digits. */
function decimalOf(text: string): { sign: string; digits: string; exponent: number } | undefined {
  const [, sign, whole, fraction = '', power = 0] = JSON_NUMBER.exec(text) ?? [];
  if (whole === undefined || text.length > MAX_DIGITS) return undefined;
  const all = (whole + fraction).replace(/^0+/, '');
  const digits = all.replace(/0+$/, '');
  return {
    sign,
    digits,
    exponent: digits ? Number(power) - fraction.length + all.length - digits.length : 0,
  };
}

/** The number times ten to the `scale`, if that is whole. */
export function parseScaled(text: string, scale: number): bigint | undefined {
  if (scale === 0 && SHORT_INTEGER.test(text)) return BigInt(Number(text));
  const number = decimalOf(text);
  if (!number) return undefined;
  const zeros = number.exponent + scale;
  return zeros < 0 || zeros > MAX_DIGITS
    ? undefined
    : BigInt(`${number.sign}0${number.digits}${'0'.repeat(zeros)}`);
}

/** The float that gives back every digit of the text. `narrow` rounds to the type's width. */
export function parseFloating(text: string, narrow: (value: number) => number = Number): number | undefined {
  const value = narrow(Number(text));
  if (String(value) === text) return value;
  const number = decimalOf(text);
  if (!number) return undefined;
  const isSame = (shown: string) => {
    const { digits, exponent } = decimalOf(shown) ?? {};
    return digits === number.digits && exponent === number.exponent;
  };
  const precision = Math.max(1, Math.min(100, number.digits.length));
  return isSame(String(value)) || isSame(value.toPrecision(precision)) ? value : undefined;
}

/** Big-endian two's complement, in as few bytes as hold it unless a length is given. */
export function integerBytes(value: bigint, length = (value.toString(16).length >> 1) + 1): Uint8Array {
  return Buffer.from(
    BigInt.asUintN(8 * length, value)
      .toString(16)
      .padStart(2 * length, '0'),
    'hex',
  );
}
