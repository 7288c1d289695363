import { memo } from '../memo';
import { Form } from './vocabulary';

const IN_LATIN_LETTERS = 'de fr es pt it nl pl sv da nb fi cs tr'.split(' ');
/** The languages, besides English, in which names are known. */
export const LANGUAGES = [...IN_LATIN_LETTERS, 'ru', 'ja', 'zh', 'ko', 'hi', 'ar'];

/** What the names in a language are sure to match. */
const scriptOf = (language: string): RegExp =>
  IN_LATIN_LETTERS.includes(language) ? /^[a-z]/ : /[\u0400-\uffff]/;

const displayNames = memo((key: string) => {
  const [language, type] = key.split(' ') as [string, Intl.DisplayNamesType];
  return new Intl.DisplayNames(language, { type, fallback: 'none' });
});

/** The names that `Intl` has for some regions or languages, in one language. */
export function namesIn(language: string, type: 'region' | 'language', ids: readonly string[]) {
  const names = displayNames(`${language} ${type}`);
  return ids.map((id) => [id, names.of(id)] as const);
}

/** Their names in each other language, and each one's name in its own. */
export const foreignForms = (
  type: 'region' | 'language',
  ids: readonly string[],
  languageOf: (id: string) => string,
): Form[] => [
  ...LANGUAGES.map(
    (language) => new Form(language, 'name', () => namesIn(language, type, ids), scriptOf(language)),
  ),
  new Form('own', 'name', () => ids.flatMap((id) => namesIn(languageOf(id), type, [id]))),
];
