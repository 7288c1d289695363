import { ISO_DATE, ISO_DATE_TIME, piecesOf } from '../date-format';
import { NUMBER_FORMATS, type NumberFormat, type ValueType } from '../value-type';
import { NotCarried } from './named-table';

/** The properties of a field that say how its values are written. */
export interface FieldType {
  type?: string;
  format?: string;
  decimalChar?: string;
  groupChar?: string;
  bareNumber?: boolean;
  /** Our own format, where the standard's says less: strptime cannot demand a leading zero. */
  'emend:format'?: string;
}

/** The types whose default format is one of ours. */
const DEFAULT_DATES = new Map([
  ['date', ISO_DATE],
  ['datetime', ISO_DATE_TIME],
  ['time', 'HH:mm:ss'],
  ['year', 'YYYY'],
  ['yearmonth', 'YYYY-MM'],
]);

/** Each strptime directive as a token, and then as one of fixed width if that differs. */
const DIRECTIVES = new Map(
  Object.entries({
    '%Y': ['YYYY'],
    '%y': ['YY'],
    '%B': ['MMMM'],
    '%b': ['MMM'],
    '%m': ['M', 'MM'],
    '%d': ['D', 'DD'],
    '%H': ['H', 'HH'],
    '%I': ['h', 'hh'],
    '%M': ['mm'],
    '%S': ['ss'],
    '%f': ['SSS'],
    '%p': ['A'],
    '%z': ['Z'],
    '%%': ['%'],
  }),
);

const STRING_FORMATS = new Map<string, 'email' | 'url' | 'uuid'>([
  ['email', 'email'],
  ['uri', 'url'],
  ['uuid', 'uuid'],
]);

const toStrptime = (format: string): string =>
  piecesOf(format)
    .map((piece) => [...DIRECTIVES].find(([, tokens]) => tokens.includes(piece))?.[0] ?? piece)
    .join('');

function fromStrptime(format: string): string {
  const pieces = format.match(/%?./gs) ?? [];
  const isDigits = (piece = '') => /^%[YymdHIMS]$/.test(piece);
  const tokens = pieces.map((piece, at) => {
    const choices = DIRECTIVES.get(piece);
    // With no separator between two numbers, only their width tells them apart.
    if (choices) return choices.at(isDigits(pieces[at - 1]) || isDigits(pieces[at + 1]) ? -1 : 0);
    if (piece === 'Z' || !/[%A-SU-Za-z]/.test(piece)) return piece;
    throw new NotCarried(`Emend cannot read dates in the format “${format}”.`);
  });
  return tokens.join('');
}

function dateField(format: string): FieldType {
  const standard = [...DEFAULT_DATES].find(([, ours]) => ours === format);
  if (standard) return { type: standard[0] };
  const [hasDay, hasTime] = [/[YMD]/.test(format), /[Hh]/.test(format)];
  const field = {
    type: hasDay && hasTime ? 'datetime' : hasDay ? 'date' : 'time',
    format: toStrptime(format),
  };
  return fromStrptime(field.format) === format ? field : { ...field, 'emend:format': format };
}

export function fieldTypeOf(as: ValueType): FieldType {
  if (as.type === 'date') return dateField(as.format);
  if (!('format' in as)) return { type: 'string', format: as.type === 'url' ? 'uri' : as.type };
  const { decimal, group } = NUMBER_FORMATS[as.format];
  return {
    type: as.type,
    ...(decimal !== '.' && { decimalChar: decimal }),
    ...(group && { groupChar: group }),
  };
}

function numberFormatOf({ type, decimalChar, groupChar = '', bareNumber }: FieldType): NumberFormat {
  if (bareNumber === false) throw new NotCarried('Emend does not read numbers with text around them.');
  // A whole number has no decimal mark, so any will do unless one is named.
  const wanted = decimalChar ?? (type === 'number' ? '.' : undefined);
  const found = Object.entries(NUMBER_FORMATS).find(
    ([, { decimal, group }]) => group === groupChar && decimal === (wanted ?? decimal),
  );
  if (!found) throw new NotCarried('Emend does not read numbers with these decimal and grouping marks.');
  return found[0] as NumberFormat;
}

/** Undefined for a field that may hold any text, or that is a list of values rather than a type to us. */
export function valueTypeOf(field: FieldType): ValueType | undefined {
  const { type = 'any', 'emend:format': ours } = field;
  const format = (field.format ?? 'default').replace(/^fmt:/, '');
  if (type === 'any' || type === 'boolean' || (type === 'string' && format === 'default')) return undefined;
  if (type === 'integer' || type === 'number') return { type, format: numberFormatOf(field) };
  const standard = DEFAULT_DATES.get(type);
  if (standard && format === 'any') throw new NotCarried('A date needs one format for the whole column.');
  if (standard && format === 'default') return { type: 'date', format: standard };
  if (standard)
    return { type: 'date', format: ours && toStrptime(ours) === format ? ours : fromStrptime(format) };
  const named = type === 'string' && STRING_FORMATS.get(format);
  if (named) return { type: named };
  throw new NotCarried(
    `Emend has no rule for the ${type === 'string' ? `format “${format}”` : `type “${type}”`}.`,
  );
}
