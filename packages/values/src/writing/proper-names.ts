// The case of names, of people and of firms. The column's own spellings come before any rule.
import { foldLetters } from '@emend/text';
import { MESSY_SHARE, REAL_DOUBT, SLIGHT_DOUBT } from '../evidence/doubt';
import { LABEL_ROWS, shareOf, type Tally, tallyIn, tallyOf, type Values } from '../evidence/tally';
import type { Correction } from '../value-type';
import { cased, casingOf } from './casing';

const WORDS = /[^\s,.()/&-]+/g;
const PARTICLE =
  /^(?:van|von|der|den|de|del|della|di|da|das|do|dos|du|la|le|ten|ter|zu|bin|al|e|y|of|and|und|et)$/;
const NUMERAL = /^(?:ii|iii|iv)$/;
const VOWEL = /[aeiouy\xe0-\uffff]/;

export const isParticle = (word: string): boolean => PARTICLE.test(word.toLowerCase());

const byRule = (small: string) =>
  cased(small, 'capital').replace(/(?<=^Mc|^[ODL]['’])./, (letter) => letter.toUpperCase());

/** Gives names that are all in capitals, or all in small letters, their usual case. */
export function caseRestorer(values: Values, corrections: readonly Correction[], longestAcronym: number) {
  const names = new Map<string, Tally<string>>();
  const words = new Map<string, Tally<string>>();
  const truths = corrections.map(({ truth }) => ({ text: truth, count: LABEL_ROWS }));
  for (const { text, count } of [...values, ...truths]) {
    tallyIn(names, text.toUpperCase()).add(text, count);
    if (casingOf(text) !== 'capital') continue;
    for (const word of text.match(WORDS) ?? []) tallyIn(words, foldLetters(word)).add(word, count);
  }
  const casings = tallyOf(values, ({ text }) => casingOf(text));

  /** Whether a name in an odd case is likely to be an error, and not the way its owner writes it. */
  const isMessy =
    shareOf(values, (text) => casingOf(text) !== casings.top()) >= MESSY_SHARE ||
    corrections.some(({ value, truth }) => value !== truth && foldLetters(value) === foldLetters(truth));

  const confirmed = new Set(truths.map(({ text }) => text));

  /** A word that has lost its accents or is in capitals, as the column far more often has it. */
  function usualSpelling(word: string): string {
    const spellings = words.get(foldLetters(word));
    const usual = spellings?.top() ?? word;
    const isPlainer = foldLetters(word) === word.toLowerCase() || word.toUpperCase() === usual.toUpperCase();
    const isRecased = word[0] !== word[0].toUpperCase() || usual[0] !== usual[0].toUpperCase();
    const isOutvoted = spellings && spellings.of(usual) >= 2 * Math.max(1, spellings.of(word));
    return isOutvoted && isPlainer && !isRecased && casingOf(usual) === 'capital' ? usual : word;
  }

  function restore(text: string): { text: string; doubt: number } {
    if (casingOf(text) === 'capital') {
      const mended = isMessy && !confirmed.has(text) ? text.replace(WORDS, usualSpelling) : text;
      return { text: mended, doubt: mended === text ? 0 : SLIGHT_DOUBT };
    }
    const spellings = names.get(text.toUpperCase());
    const known = spellings?.top(
      (other) => casingOf(other) === 'capital' || spellings.of(other) >= LABEL_ROWS,
    );
    if (known) return casingOf(known) === 'capital' ? restore(known) : { text: known, doubt: 0 };
    let isUnsure = false;
    const restored = text.replace(WORDS, (word, at: number) => {
      const small = word.toLowerCase();
      const alike = words.get(foldLetters(word));
      const seen = alike?.top(
        (other) => foldLetters(word) === small || other.toUpperCase() === word.toUpperCase(),
      );
      if (seen) return at === 0 && !isParticle(small) ? cased(seen, 'capital') : seen;
      if (NUMERAL.test(small)) return word.toUpperCase();
      if (PARTICLE.test(small) && at + word.length < text.length && text[at + word.length] !== '.') {
        isUnsure = true;
        return at === 0 ? byRule(small) : small;
      }
      const isAcronym =
        word.length > 1 && !/^[js]r$/.test(small) && (word.length <= longestAcronym || !VOWEL.test(small));
      // Three capitals by themselves, which no row has in another case, may be a firm's.
      isUnsure ||= isAcronym || (word === text && /^\p{Lu}{3}$/u.test(word)) || /^mac...|\d/.test(small);
      return isAcronym && word !== small ? word : byRule(small);
    });
    // In a well-kept column, an odd case that has no twin is left to its owner.
    return {
      text: isMessy || casings.top() !== 'capital' ? restored : text,
      doubt: isUnsure ? REAL_DOUBT : SLIGHT_DOUBT,
    };
  }

  return {
    restore,
    isMessy,
    isRestored: casings.top() === 'capital' || truths.some(({ text }) => casingOf(text) === 'capital'),
  };
}
