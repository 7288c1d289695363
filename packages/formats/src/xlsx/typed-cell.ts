import { FIRST_SHARED_DAY, momentIn } from './moments';
import { DIGITS } from './number-text';
import { escaped } from './xml';
import { type Attributes, markupOf } from './xml-edits';

/** What a cell is to hold. A number comes with the format that shows it. Null is nothing at all. */
export type Typed =
  { value: string | boolean | null; pattern?: undefined } | { value: number; pattern: string };

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.(\d{1,30}))?(%?)$/;
/** General shows a longer whole number with an exponent. */
const DIGITS_IN_GENERAL = 11;

export const asText = (text: string): Typed => ({ value: text === '' ? null : text });

export const asTruth = (text: string): Typed | undefined =>
  /^(true|false)$/i.test(text) ? { value: text.length === 4 } : undefined;

/** A number or a percentage, with a format that shows all its digits. Nothing if a workbook would lose any. */
export function asNumber(text: string): Typed | undefined {
  const [, decimals = '', percent] = NUMBER.exec(text) ?? [];
  if (percent === undefined || text.replace(/\D/g, '').replace(/^0+/, '').length > DIGITS) return undefined;
  const value = Number(text.replace('%', 'e-2'));
  if (Object.is(value, -0)) return undefined;
  const isGeneral =
    !percent && !decimals.endsWith('0') && (decimals !== '' || text.length <= DIGITS_IN_GENERAL);
  return {
    value,
    pattern: isGeneral ? 'General' : `0${decimals && `.${'0'.repeat(decimals.length)}`}${percent}`,
  };
}

/** An ISO date, time or duration. Nothing if Excel has no such day, or would lose a part of a second. */
export function asMoment(text: string, isFrom1904: boolean): Typed | undefined {
  const value = momentIn(text, isFrom1904);
  const [, day, clock] = /^(\d{4}-\d\d-\d\d)?[T ]?(.*)$/.exec(text) ?? [];
  if (value === undefined || /\.\d{3}0*[1-9]/.test(text)) return undefined;
  const minutes = `:mm${clock.indexOf(':') < clock.lastIndexOf(':') ? ':ss' : ''}${clock.includes('.') ? '.000' : ''}`;
  if (!day) return { value, pattern: `${value < 1 ? 'hh' : '[hh]'}${minutes}` };
  const isReal =
    new Date(day).getUTCDate() === Number(day.slice(-2)) && Number.parseInt(clock || '0', 10) < 24;
  if (!isReal || value < (isFrom1904 ? 0 : FIRST_SHARED_DAY)) return undefined;
  return { value, pattern: clock ? `yyyy-mm-dd hh${minutes}` : 'yyyy-mm-dd' };
}

/** Text is held in the cell itself, where no spreadsheet takes it for a formula. */
export function cellMarkup(prefix: string, r: string, style: number, value: Typed['value']): string {
  const attributes: Attributes = { r, s: style || undefined };
  if (typeof value === 'string') {
    const space = /^\s|\s$|[\n\t]/.test(value) ? ' xml:space="preserve"' : '';
    attributes.t = 'inlineStr';
    return markupOf(
      `${prefix}c`,
      attributes,
      `<${prefix}is><${prefix}t${space}>${escaped(value)}</${prefix}t></${prefix}is>`,
    );
  }
  if (typeof value === 'boolean') attributes.t = 'b';
  return markupOf(
    `${prefix}c`,
    attributes,
    value === null ? '' : `<${prefix}v>${Number(value)}</${prefix}v>`,
  );
}
