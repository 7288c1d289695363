import { type Column, countCodes, textsOf } from '@emend/table';
import type { ColumnType } from './reading';

/** One way to write the values of a type, in which no two texts are the same value. */
interface Spelling {
  readonly type: ColumnType;
  readonly fits: (text: string) => boolean;
}

/** As many as a spreadsheet, or a reader of JSON, holds. More make an id. */
const MAX_DIGITS = 15;
const WHOLE = '(?:0|[1-9]\\d{0,14})';
const DAY = '[1-9]\\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\\d|3[01])';
const MINUTE = '(?:[01]\\d|2[0-3]):[0-5]\\d';
const LAST_DAYS = /^.{5}(?:02-(?:29|30)|..-31)/;
/** No zero at the end of a fraction, and not so small that it is printed with an exponent. */
const SURELY_SHORTEST = /^-?(?!0\.0{6})\d+\.\d*[1-9]$/;
/** What the engine may take a column of digits for, which no one adds up. */
const IDENTIFIERS = ['code', 'phone', 'postcode'];

const matching = (type: ColumnType, pattern: string, also?: Spelling['fits']): Spelling => {
  const whole = new RegExp(`^(?:${pattern})$`);
  return { type, fits: also ? (text) => whole.test(text) && also(text) : (text) => whole.test(text) };
};

const isRealDay = (text: string): boolean =>
  !LAST_DAYS.test(text) || new Date(text.slice(0, 10)).getUTCDate() === Number(text.slice(8, 10));

/** Any 15 digits come back from a float, so to print it again is needed only for a doubtful few. */
const isShortest = (text: string): boolean =>
  (text.length <= MAX_DIGITS && SURELY_SHORTEST.test(text)) || String(Number(text)) === text;

/** The spellings that a column may have, given one of its cells: the most particular first. */
function spellingsLike(cell: string): Spelling[] {
  const scale = /\.(\d{1,14})Z?$/.exec(cell)?.[1].length ?? 0;
  const fraction = scale > 0 ? `\\.\\d{${scale}}` : '';
  const decimal = (text: string) =>
    text.length - (text[0] === '-' ? 2 : 1) <= MAX_DIGITS && (text[0] !== '-' || Number(text) !== 0);
  const float = `-?${WHOLE}(?:\\.\\d+)?`;
  const clocks = [MINUTE, `${MINUTE}:[0-5]\\d(?:\\.\\d{0,5}[1-9])?`];
  if (scale > 0 && scale <= 6) clocks.push(`${MINUTE}:[0-5]\\d${fraction}`);
  return [
    ...['true|false', 'True|False', 'TRUE|FALSE'].map((pair) => matching('boolean', pair)),
    matching('integer', '0|-?[1-9]\\d{0,14}'),
    ...(scale > 0 ? [matching('decimal', `-?${WHOLE}${fraction}`, decimal)] : []),
    matching('float', float, isShortest),
    // As Python prints them: 2.0 beside 2.25.
    matching('float', float, (text) => text.includes('.') && isShortest(text.replace(/\.0$/, ''))),
    matching('date', DAY, isRealDay),
    ...clocks.flatMap((clock) => [
      matching('time', clock),
      matching('timestamp', `${DAY}T${clock}`, isRealDay),
      matching('timestamp', `${DAY} ${clock}`, isRealDay),
      matching('instant', `${DAY}T${clock}Z`, isRealDay),
    ]),
  ];
}

/** The values that some row holds. A column's dictionary may have others, which repairs have replaced. */
export function* filledValues(column: Column): Generator<string> {
  const [texts, counts] = [textsOf(column), countCodes(column)];
  for (let code = 0; code < counts.length; code++) {
    const text = counts[code] > 0 ? texts.at(code) : '';
    if (text !== '') yield text;
  }
}

/**
 * The type of a column that came as text, where to take it loses nothing. Every cell but the empty ones must be in
 * one spelling of the type, so `00417`, ids of over 15 digits, `1.50` beside `1.5`, ` 7` and `03/04/2025` all leave
 * it text. So do digits that the engine takes for codes, phone numbers or postcodes.
 *
 * It costs a pattern test for each distinct value, and stops at the first that makes the column text. The engine
 * sees only a sample, and only of a column of whole numbers.
 */
export async function inferColumnType(header: string, column: Column): Promise<ColumnType> {
  const type = spelledType(column) ?? 'text';
  if (type !== 'integer') return type;
  const { inferType, sampleOf } = await import('@emend/values');
  return IDENTIFIERS.includes(await inferType(sampleOf(header, column))) ? 'text' : type;
}

/** By spelling alone. Nothing if every cell is empty. */
export function spelledType(column: Column): ColumnType | undefined {
  const [first] = filledValues(column);
  if (first === undefined) return undefined;
  const [texts, counts] = [textsOf(column), countCodes(column)];
  const holdsAll = ({ fits }: Spelling) => {
    if (!fits(first)) return false;
    for (let code = 0; code < counts.length; code++) {
      const text = counts[code] > 0 ? texts.at(code) : '';
      if (text !== '' && !fits(text)) return false;
    }
    return true;
  };
  return spellingsLike(first).find(holdsAll)?.type ?? 'text';
}
