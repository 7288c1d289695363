import { LANGUAGES } from './display-names';
import { Form, spellingsIn } from './vocabulary';

/** Each language's full and short names for the weekdays or months of some days, whose ids count from 1. */
export function calendarForms(
  unit: 'weekday' | 'month',
  days: readonly number[],
  english: { readonly names: readonly string[]; readonly otherShort: string },
): Form[] {
  const numbered = (names: readonly string[]) => names.map((name, at) => [String(at + 1), name] as const);
  const namesIn = (language: string, width: 'long' | 'short') => {
    const { format } = new Intl.DateTimeFormat(language, { [unit]: width, timeZone: 'UTC' });
    return days.map((day) => format(day));
  };
  // English is listed here, since the first use of Intl is slow.
  const { names } = english;
  const cut = (full: readonly string[], letters: number) =>
    numbered(full.map((name) => name.slice(0, letters)));
  return [
    new Form('en', 'short', () => numbered(names)),
    new Form('en short', 'short', () => [...cut(names, 3), ...spellingsIn(english.otherShort)]),
    ...LANGUAGES.flatMap((language) => [
      new Form(language, 'short', () => numbered(namesIn(language, 'long'))),
      new Form(`${language} short`, 'short', () => {
        const full = namesIn(language, 'long').map((name) => name.replace('-feira', ''));
        const cuts = (unit === 'weekday' ? [3, 2] : [3]).map((letters) => cut(full, letters));
        const clear = cuts.filter((short) => new Set(short.map(([, name]) => name)).size === days.length);
        const stems = language === 'pt' ? numbered(full) : [];
        return [...numbered(namesIn(language, 'short')), ...clear.flat(), ...stems];
      }),
    ]),
  ];
}
