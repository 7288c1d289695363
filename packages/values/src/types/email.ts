import { MESSY_SHARE, REAL_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';
import { CASINGS, type Casing, casingOf } from '../writing/casing';
import { narrow } from '../writing/narrow';

const ADDRESS = /^[^\s@<>(),;:"]+@(?:[a-z\d\xc0-\uffff][\w\xc0-\uffff-]*\.)+[a-z\xc0-\uffff]{2,}$/i;
const NAMED = /^[^<@]+<(.+)>$/;

/** The address in a text, with what typing and copying added taken away. */
const mended = (text: string) =>
  narrow(text)
    .replace(/^[<"'[( ]*(?:mailto: ?)?|[>"'\]) .,;]+$/gi, '')
    .replace(/ ?[[({]at[\])}] ?| at (?!.*@)|@@/i, '@')
    .replace(/ ?[[({]dot[\])}] ?| dot /gi, '.')
    .replace(/ ?([@.]) ?/g, '$1')
    .replace(/(?<=@.*)(?:[,;] ?|\.\.)/g, '.');

function inCasing(address: string, casing: Casing): string {
  if (casing === 'upper') return address.toUpperCase();
  const small = address.toLowerCase();
  return casing === 'lower'
    ? small
    : small.replace(/(?<![^._-])[a-z](?=.*@)/g, (first) => first.toUpperCase());
}

const hasMixedCase = (address: string) => {
  const name = address.slice(0, address.indexOf('@'));
  return name !== name.toLowerCase() && casingOf(name) === 'capital';
};

export const email: ValueType = {
  suits: (sample) => shareOf(commonestOf(sample), /.@./) >= 0.5,
  async open(sample) {
    const isMessy =
      shareOf(filledOf(sample), (text) => !ADDRESS.test(text) || casingOf(text) === 'upper') >= MESSY_SHARE;
    return (corrections): Notation<string, Casing> => {
      const isRightMixed = corrections.some(
        ({ truth }) => hasMixedCase(truth) && truth !== inCasing(truth, 'capital'),
      );
      const isShown = (change: (value: string) => string) =>
        corrections.some(({ value, truth }) => value !== truth && change(value) === truth);
      // Some people capitalise their own addresses.
      const keepsMixed = isRightMixed || !(isMessy || isShown((value) => value.toLowerCase()));
      const dropsNames = isShown((value) => NAMED.exec(value)?.[1] ?? '');
      const dropsSpaces = isShown((value) => value.replaceAll(' ', ''));
      return {
        read: memo((text: string) => {
          if (ADDRESS.test(text)) return { meaning: text };
          if (text.split(/ ?[,;/] ?| /).every((part) => ADDRESS.test(part))) return { meaning: text };
          const named = NAMED.exec(text)?.[1];
          const spaced = mended(named ?? text);
          const meaning = spaced.replace(' ', '');
          // The name would be lost, and the space may have been a dot.
          const isUnsure = (named && !dropsNames) || (meaning !== spaced && !dropsSpaces);
          return ADDRESS.test(meaning) ? { meaning, doubt: isUnsure ? REAL_DOUBT : 0 } : undefined;
        }),
        stylesOf(text) {
          if (!ADDRESS.test(text)) return [];
          return CASINGS.filter((casing) => inCasing(text, casing) === text).reverse();
        },
        print: (address, casing) =>
          casing === 'lower' && keepsMixed && hasMixedCase(address) ? address : inCasing(address, casing),
      };
    };
  },
};
