import { Form } from './vocabulary';

/** The languages, besides English, in which names are known. */
export const LANGUAGES = 'de fr es pt it nl pl sv da nb fi cs tr ru ja zh ko hi ar'.split(' ');

/** The names that `Intl` has for some regions or languages, in one language. */
export function namesIn(language: string, type: 'region' | 'language', ids: readonly string[]) {
  const names = new Intl.DisplayNames(language, { type, fallback: 'none' });
  return ids.map((id) => [id, names.of(id)] as const);
}

/** Their names in each other language, and each one's name in its own. */
export const foreignForms = (
  type: 'region' | 'language',
  ids: readonly string[],
  languageOf: (id: string) => string,
): Form[] => [
  ...LANGUAGES.map((language) => new Form(language, 'name', () => namesIn(language, type, ids))),
  new Form('own', 'name', () => ids.flatMap((id) => namesIn(languageOf(id), type, [id]))),
];
