import { variantKey, wordsOf } from '../variants';
import { editScript } from './edit-script';

/** The ways in which two names may be one, from strict to loose. */
export type Likeness = 'variant' | 'wording' | 'initials' | 'abbreviation' | 'spelling' | 'extension';

/** A text, as names are compared. */
export interface Name {
  readonly text: string;
  readonly key: string;
  /** Folded, and without the small words that abbreviations leave out. */
  readonly words: readonly string[];
}

const SMALL_WORDS = new Set('the of and for in on de la le du des et der die das und do da e y'.split(' '));
const ACRONYM = /^\p{Lu}[\p{L}.&]{0,6}\p{Lu}\.?$/u;
const CUT_WORD = /^(\p{L}|\p{L}+\.)$/u;
/** Texts this short are codes, of which each is an edit away from many. */
export const CODE_LENGTH = 3;
export const MIN_SPELLING_LENGTH = 5;
const LETTERS_PER_EDIT = 5;

export const nameOf = (text: string): Name => ({
  text,
  key: variantKey(text),
  words: wordsOf(text).filter((word) => !SMALL_WORDS.has(word)),
});

export const initialsOf = (words: readonly string[]): string => words.map(([first]) => first).join('');

/** What a name would be the initials of, if it looks like initials. */
export const acronymOf = ({ text, words }: Name): string | undefined =>
  ACRONYM.test(text) ? words.join('') : undefined;

function hasInitials(full: Name, short: Name): boolean {
  const acronym = acronymOf(short);
  if (acronym === undefined || full.words.length < 2) return false;
  const capitals = full.text.replace(/\P{Lu}/gu, '').toLowerCase();
  return [initialsOf(full.words), initialsOf(wordsOf(full.text)), capitals].includes(acronym);
}

/** "Univ" begins its word, and "Jnl" and "St" begin and end as theirs do. */
function shortens(short: string, full: string): boolean {
  if (/\d/.test(short + full)) return short === full;
  if (full.startsWith(short)) return true;
  if (short.length > 4 || short[0] !== full[0] || short.at(-1) !== full.at(-1)) return false;
  let at = 0;
  for (const letter of full) if (letter === short[at]) at++;
  return at === short.length;
}

/** One word by itself must be cut to a letter or end in a point: "Rep." is short for "Republic", but "Bio" is a word. */
function abbreviates(short: Name, full: Name): boolean {
  if (short.words.length !== full.words.length || short.key.length + 1 >= full.key.length) return false;
  const isCut = short.words.length > 1 || (CUT_WORD.test(short.text) && /\p{Ll}{3}/u.test(full.text));
  return isCut && short.words.every((word, at) => shortens(word, full.words[at]));
}

function isRespelt({ key: a }: Name, { key: b }: Name): boolean {
  const length = Math.max(a.length, b.length);
  const edits = editScript(a, b, Math.min(2, Math.floor(length / LETTERS_PER_EDIT)));
  return edits?.every(({ from, to }) => !/\d/.test(from + to)) ?? false;
}

const isWithin = (part: Name, whole: Name) =>
  part.words.length > 0 && part.words.every((word) => whole.words.includes(word));

/** Undefined if nothing suggests that the two name one thing. */
export function likenessOf(a: Name, b: Name): Likeness | undefined {
  if (a.key === '' || b.key === '') return undefined;
  if (a.key === b.key) return 'variant';
  if (isWithin(a, b) && isWithin(b, a)) return 'wording';
  if (hasInitials(a, b) || hasInitials(b, a)) return 'initials';
  if (abbreviates(a, b) || abbreviates(b, a)) return 'abbreviation';
  if (isRespelt(a, b)) return 'spelling';
  return isWithin(a, b) || isWithin(b, a) ? 'extension' : undefined;
}
