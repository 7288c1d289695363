// Intl, with its formatters kept, and with the plain spaces that a person would type.

function kept<Options, Formatter>(Format: new (locale: string, options: Options) => Formatter) {
  const made = new Map<string, Formatter>();
  return (locale: string, options: Options): Formatter => {
    const key = locale + JSON.stringify(options);
    const formatter = made.get(key) ?? new Format(locale, options);
    made.set(key, formatter);
    return formatter;
  };
}

const numbers = kept<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dates = kept<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const names = kept<Intl.DisplayNamesOptions, Intl.DisplayNames>(Intl.DisplayNames);
const plain = (text: string) => text.replace(/\s/g, ' ');

export const printNumber = (locale: string, value: number, options: Intl.NumberFormatOptions = {}): string =>
  plain(numbers(locale, options).format(value));

export const printFixed = (locale: string, value: number, decimals: number): string =>
  printNumber(locale, value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const printDate = (locale: string, date: Date, options: Intl.DateTimeFormatOptions): string =>
  plain(dates(locale, { timeZone: 'UTC', ...options }).format(date));

export const printName = (locale: string, type: 'region' | 'language', code: string): string =>
  names(locale, { type }).of(code) ?? code;

export const PADDED_DATE = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;

export const unaccented = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const cases = (text: string): string[] => [text, text.toUpperCase(), text.toLowerCase()];
