import { isDigit } from './traits';

/** Signs and abbreviations that can say nothing else. */
const NO_VALUE =
  /|n[./]\s?[acd]\.?|na|k\.\s?a\.|n\.v\.t\.|s\/[do]|nan|[(<]?null[)>]?|\(blank\)|\\N|\?+|\*{3,}|[-–—]+/;
/** These may also be an answer, as "none" is to "What damage?". */
const NO_VALUE_IN_WORDS = new Set(
  [
    'none, nil, missing, unknown, no data, not available, not applicable, not specified, not given',
    'keine angabe, unbekannt, onbekend, okänd, saknas, ukjent, ukendt, brak, brak danych',
    'néant, inconnu, non renseigné, desconocido, sin datos, no consta, não informado, sconosciuto, なし, 不明',
  ].flatMap((words) => words.split(', ')),
);
/** Such as #REF!, #N/A and #DIV/0!, in the spreadsheets of any language. */
const SPREADSHEET_ERROR = /^#([¡¿]?\p{Lu}[\p{Lu}/0.]{2,10}[!?]|N\/[ABD]|NV)$/u;
const ANY_NULL = new RegExp(`^\\s*(${NO_VALUE.source}|${[...NO_VALUE_IN_WORDS].join('|')})\\s*$`, 'i');
const LONGEST_NULL = 16;

export const isSpreadsheetError = (text: string): boolean => SPREADSHEET_ERROR.test(text.trim());

export const isNullInWords = (text: string): boolean => NO_VALUE_IN_WORDS.has(text.trim().toLowerCase());

/** A blank, or one of the usual ways of writing one. */
export function isNull(text: string): boolean {
  // Most cells of most tables begin with a digit or are long, and no null does or is.
  if (text.length > LONGEST_NULL || isDigit(text.charCodeAt(0))) return false;
  return ANY_NULL.test(text) || (text.includes('#') && isSpreadsheetError(text));
}
