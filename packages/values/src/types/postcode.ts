import { REAL_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf, hintOf } from '../evidence/glance';
import { LABEL_ROWS, shareOf, Tally } from '../evidence/tally';
import { paddingOf, unpadded, unwrapped } from '../identifiers/padding';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';

const HINT =
  /zip|post ?(?:al|code|kod|nr|num|leitzahl)|\b(?:plz|cep|cap|cp|npa|psč|pin ?code|pin)\b|pocztowy|eircode|郵便/;

/** The codes with letters, without their gap, and how many characters follow it. */
const LETTERED: readonly (readonly [RegExp, number])[] = [
  [/^[A-Z]{1,2}\d[A-Z\d]?\d[A-Z]{2}$/, 3], // United Kingdom
  [/^(?:[A-Z]\d){3}$/, 3], // Canada
  [/^[1-9]\d{3}[A-Z]{2}$/, 2], // Netherlands
  [/^[A-Z]\d[\dW][A-Z\d]{4}$/, 4], // Ireland
];
/** What only a postcode looks like, under any header. */
const ONLY_POSTCODE =
  /^(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d|[1-9]\d{3} (?!AD|BC|KG|ML|KM)[A-Z]{2}|\d{5}-\d{3,4})$/;
const ZIP = 5;
const ZIP_PLUS_4 = 9;

interface Style {
  readonly gap: string;
  /** How many digits follow the gap, in a code of the column's usual width. */
  readonly tail: number;
  readonly isSmall: boolean;
  readonly isPadded: boolean;
}

const compact = (text: string) =>
  unwrapped(text)
    .replace(/^(?:〒|[A-Z]{1,2}-(?=\d{3}[ \d]+$))|[ .‐-―−ー-]/g, '')
    .toUpperCase();
const tailOf = (code: string) => LETTERED.find(([pattern]) => pattern.test(code))?.[1];

export const postcode: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (HINT.test(hintOf(sample))) return shareOf(values, /^.{0,4}\d.{2,9}$/) >= 0.7;
    // Amounts share their unit, as in "1200 MB".
    return (
      shareOf(values, ONLY_POSTCODE) >= 0.4 && new Set(values.map(({ text }) => text.slice(-2))).size > 3
    );
  },
  async open(sample) {
    const values = filledOf(sample);
    const codeOf = memo(compact);
    const digitsOf = (text: string) => (/^\d{3,10}$/.test(codeOf(text)) ? codeOf(text) : undefined);
    const widths = new Tally<number>();
    for (const { text, count } of values) {
      const length = digitsOf(text)?.length ?? 0;
      // A code with a leading zero has its whole width.
      widths.add(length === ZIP_PLUS_4 ? ZIP : length, text[0] === '0' ? 5 * count : count);
    }
    const width = widths.top() ?? 0;
    const isMixed = width === 0 || shareOf(values, (text) => tailOf(codeOf(text))) >= 0.1;
    const isLong = (code: string) => width === ZIP && code.length >= ZIP_PLUS_4 - 2;
    const headOf = (text: string) =>
      digitsOf(text)?.slice(0, isLong(codeOf(text)) ? ZIP - ZIP_PLUS_4 : undefined);
    const keepsPrefix = shareOf(values, /^[A-Z]{1,2}-\d{3}/) >= 0.5;

    return (corrections): Notation<string, Style> => {
      const padding = paddingOf(values, corrections, width, headOf);
      const long = [
        ...corrections.map(({ truth }) => ({ text: truth, count: LABEL_ROWS })),
        ...values,
      ].filter(({ text }) => isLong(digitsOf(text) ?? ''));
      const joinsLong = shareOf(long, /^\d+$/) > 0.5;
      return {
        read: memo((text: string) => {
          const code = codeOf(text);
          if (tailOf(code)) return isMixed || ONLY_POSTCODE.test(text) ? { meaning: code } : undefined;
          if (digitsOf(text) === undefined) return undefined;
          if (keepsPrefix && /^[A-Z]/.test(text)) return { meaning: text };
          const full = isLong(code) ? ZIP_PLUS_4 : width;
          const isShort =
            code.length < full && code.length >= full - 2 && /^[1-9]\d*(?:-\d{4})?$/.test(unwrapped(text));
          if (isShort)
            return { meaning: code.padStart(full, '0'), doubt: isMixed ? REAL_DOUBT : padding.doubt };
          if (code.length !== full) return isMixed ? { meaning: text } : undefined;
          return { meaning: code, doubt: code[0] === '0' ? padding.doubt : 0 };
        }),
        stylesOf(text) {
          const [, head, gap = '', rest = ''] = /^([a-z\d]+)(?:([ -])([a-z\d]+))?$/i.exec(text) ?? [];
          const code = codeOf(text);
          if (head === undefined || !(tailOf(code) || digitsOf(text)))
            return keepsPrefix ? [{ gap, tail: 0, isSmall: false, isPadded: true }] : [];
          const style = { gap, tail: code.length === width ? rest.length : 0, isSmall: /[a-z]/.test(text) };
          if (tailOf(code) || (headOf(text)?.length ?? 0) >= width) return [{ ...style, isPadded: true }];
          return padding.mayBeShort ? [{ ...style, isPadded: false }] : [];
        },
        print(code, { gap, tail, isSmall, isPadded }) {
          const split = (at: number, mark: string) => code.slice(0, -at) + mark + code.slice(-at);
          const lettered = tailOf(code);
          if (lettered) {
            const text = split(lettered, width === 0 ? gap : ' ');
            return isSmall ? text.toLowerCase() : text;
          }
          if (width === 0 || /\D/.test(code)) return undefined;

          if (!isLong(code) && code.length !== width) return undefined;
          const isJoined = isLong(code) ? gap === '' && joinsLong : tail === 0;
          const text = isJoined ? code : split(isLong(code) ? ZIP_PLUS_4 - ZIP : tail, gap || '-');
          return isPadded ? text : unpadded(text);
        },
      };
    };
  },
};
