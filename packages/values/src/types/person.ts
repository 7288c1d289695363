import { foldLetters, isNull } from '@emend/text';
import { MESSY_SHARE, REAL_DOUBT, SLIGHT_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf, hintOf } from '../evidence/glance';
import { shareOf, tallyOf, type Values } from '../evidence/tally';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';
import { type Casing, cased, casingOf } from '../writing/casing';
import { caseRestorer, isParticle } from '../writing/proper-names';

const HINT =
  /\b(?:(?:first|last|given|family|middle|full|f|l|fore|sur) ?name|(?:vor|nach|familien)name|pr[eé]nom|apellidos?|sobrenome|cognome|(?:voor|achter)naam|(?:för|for|efter|etter)na[mv]n|nazwisko|imię)\b/;
/** These may head things or firms as well. */
const WEAK_HINT =
  /^(?:name|namn|navn|naam|nome?|nombre|nimi)$|customer|client|kund|employee|contact|author|owner|person|member/;
/** A few that are common in each of many countries: a column of people has some of them. */
const COMMON_NAMES = new Set(
  `james john robert michael william david richard thomas mary jennifer linda elizabeth sarah susan daniel paul mark peter
  emma olivia oliver anna laura emily jack harry chris tom smith johnson williams brown jones miller davis wilson taylor
  hans klaus jurgen stefan andreas lukas julia muller schmidt schneider fischer weber meier jean pierre marie sophie camille
  martin bernard dubois jose juan carlos luis maria ana joao pedro lucas garcia rodriguez martinez lopez silva santos souza
  oliveira giuseppe marco giulia rossi jan piotr nowak jansen vries lars erik anders karin andersson johansson hansen nielsen
  mohammed ali ahmed khan priya rahul amit sharma patel singh kumar gupta wang chen kim nguyen sato suzuki tanaka yuki ivan
  joseph charles matthew andrew karen lisa nancy sara noah liam sofia lee anderson moore clark walker roy tremblay sabine
  wagner becker keller urs francois nathalie moreau antonio manuel carmen lucia pablo fernandez gonzalez perez sanchez gomez
  pereira costa lima francesco bakker sven nils eva ingrid karlsson nilsson olsen larsen virtanen anil sunil deepak anita
  pooja arjun reddy rao iyer shah das hiroshi kenji akiko takahashi watanabe ito yamamoto nakamura fatima omar olga`.split(
    /\s+/,
  ),
);
const NAME = /^[^\d\s@:;|_()[\]{}]+(?: [^\d\s@:;|_()[\]{}]+){0,4}$/;
const SUFFIX = /^(?:[js]r|i{2,3}|iv|ph\.?d|m\.?d|esq)\.?$/i;

interface Style {
  readonly casing: Casing;
  /** "Last, First". */
  readonly isInverted: boolean;
}

function isInverted(text: string): boolean {
  const parts = text.split(/, ?/);
  return parts.length === 2 && NAME.test(text) && parts[1] !== '' && !SUFFIX.test(parts[1]);
}

const uninvert = (text: string) => text.split(/, ?/).reverse().join(' ');

/** The family name starts at a particle, or is the last word. */
function invert(text: string): string | undefined {
  const words = text.split(' ');
  if (words.length < 2 || text.includes(',') || SUFFIX.test(words[words.length - 1])) return undefined;
  const at = words.findIndex((word, place) => place > 0 && word.length > 1 && isParticle(word));
  return `${words.slice(at).join(' ')}, ${words.slice(0, at).join(' ')}`;
}

const partsOf = (text: string) => foldLetters(isInverted(text) ? uninvert(text) : text).split(' ');

/** Tells whether a name has a given name in its place, going by the column's other names and by common use. */
function partsTest(values: Values): (text: string) => boolean {
  const given = tallyOf(values, ({ text }) => partsOf(text)[0]);
  const rowsOf = tallyOf(values, ({ text }) => text);
  return (text) => {
    const [first, ...rest] = partsOf(text);
    return (
      COMMON_NAMES.has(first) ||
      (rest.length === 2 && isParticle(rest[0])) ||
      given.of(first) > rowsOf.of(text)
    );
  };
}

/** Whether the words that start some texts follow the comma of others, as "Maja" in "Maja Holm" and "Ek, Maja". */
function hasBothOrders(values: Values): boolean {
  const inverted = values.filter(({ text }) => text.includes(',') && isInverted(text));
  if (inverted.length < 2) return false;
  const plain = values.filter(({ text }) => /^[^,]+ [^,]+$/.test(text)).map(({ text }) => text.split(' '));
  const [given, family] = [0, -1].map((at) => new Set(plain.map((words) => words.at(at))));
  const isTurned = (words: string[]) => given.has(words[0]) && family.has(words.at(-1));
  return shareOf(inverted, (text) => isTurned(uninvert(text).split(' '))) >= 0.5;
}

export const person: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (values.length < 5 || shareOf(values, NAME) < 0.9 || shareOf(values, /,.*,/) > 0.05) return false;
    if (HINT.test(hintOf(sample)) || hasBothOrders(sample.values)) return true;
    const common = values.flatMap(({ text }) =>
      foldLetters(text)
        .split(/,? /)
        .filter((word) => COMMON_NAMES.has(word)),
    );
    const isHinted = WEAK_HINT.test(hintOf(sample));
    return (
      new Set(common).size >= (isHinted ? 2 : 3) && common.length >= (isHinted ? 0.1 : 0.2) * values.length
    );
  },
  async open(sample) {
    const values = filledOf(sample);
    const invertedShare = shareOf(values, isInverted);
    const isFullNames = shareOf(values, /[ ,]/) >= 0.9;
    // A family name in capitals is a style in some countries, and a mistake in the others.
    const hasCapitalWord = (text: string) => casingOf(text) === 'capital' && /[A-ZÀ-Þ]{4}/.test(text);
    const plain = values.filter(({ text }) => !hasCapitalWord(text));
    const isCapitalWordOdd = plain.length > 0.7 * values.length;

    const hasUsualParts = partsTest(values);

    return (corrections): Notation<string, Style> => {
      const { restore, isMessy, isRestored } = caseRestorer(
        isCapitalWordOdd ? plain : values,
        corrections,
        2,
      );
      const orders = new Set(
        corrections.flatMap(({ truth }) => (/[ ,]/.test(truth) ? [isInverted(truth)] : [])),
      );
      const isShown = corrections.some(
        ({ value, truth }) => value && truth && isInverted(value) !== isInverted(truth),
      );
      const oddShare = Math.min(invertedShare, 1 - invertedShare);
      const hasOneOrder =
        isFullNames && orders.size < 2 && (isShown || (oddShare >= MESSY_SHARE && oddShare <= 0.3));
      const lowersWords =
        isCapitalWordOdd && isMessy && !corrections.some(({ truth }) => hasCapitalWord(truth));
      const wantsInverted = orders.size === 1 ? orders.has(true) : invertedShare > 0.5;
      return {
        read: memo((written: string) => {
          if (
            /@|^[^A-Za-z\xc0-\uffff]*$/.test(written) ||
            (isNull(written) && !/^[A-Z][a-z]+$/.test(written))
          )
            return undefined;
          const { text, doubt } = restore(
            lowersWords && hasCapitalWord(written) ? written.toUpperCase() : written,
          );
          // Of three plain words, the second may be a given name or a family name.
          const isSplitUnsure =
            wantsInverted &&
            /^[^ ,]+ [^ ,.]{2,} [^ ,]+, /.test(`${text}, `) &&
            !text.split(' ').some(isParticle);
          return { meaning: text, doubt: isSplitUnsure ? REAL_DOUBT : isRestored ? doubt : 0 };
        }),
        // "European Commission" and "Mao Zedong" are not to be turned round as "Ada Lovelace" is.
        doubtOf: (text, restyled) =>
          isInverted(text) === isInverted(restyled) || hasUsualParts(text)
            ? 0
            : isShown
              ? SLIGHT_DOUBT
              : REAL_DOUBT,
        stylesOf: (text) => [{ casing: casingOf(text), isInverted: isInverted(text) }],
        print(text, style) {
          const isReordered = hasOneOrder && isInverted(text) !== style.isInverted;
          const ordered = isReordered ? ((style.isInverted ? invert(text) : uninvert(text)) ?? text) : text;
          return style.casing === 'capital' ? ordered : cased(ordered, style.casing);
        },
      };
    };
  },
};
