import { foldLetters, isNull } from '@emend/text';
import { REAL_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf } from '../evidence/glance';
import { shareOf, type Values } from '../evidence/tally';
import type { Sample } from '../sample';
import type { Notation, ValueType } from '../value-type';
import { CASINGS, cased } from '../writing/casing';

/** What is written for yes, and for no. */
type Pair = readonly [string, string];

const PAIRS =
  `yes/no y/n true/false t/f 1/0 on/off ja/nein ja/nee ja/nej ja/nei j/n wahr/falsch w/f waar/onwaar sant/falskt
  oui/non o/n vrai/faux v/f sí/no si/no sì/no s/n sim/não sim/nao verdadero/falso verdadeiro/falso vero/falso tak/nie t/n
  prawda/fałsz kyllä/ei ano/ne igen/nem evet/hayır да/нет はい/いいえ 是/否 예/아니요 हाँ/नहीं ✓/✗ ✔/✘ ✅/❌ ☑/☐ ○/× x/-`
    .split(/\s+/)
    .map((pair) => pair.split('/') as unknown as Pair);

const keyOf = (text: string) => foldLetters(text).replace(/(?:\.|\ufe0f|(?<=^[01])\.0)$/, '');
const MEANINGS = new Map(PAIRS.flatMap((pair) => pair.map((word, at) => [keyOf(word), at === 0] as const)));
const inCasings = ([yes, no]: Pair) => CASINGS.map((casing): Pair => [cased(yes, casing), cased(no, casing)]);

/** These more often stand for something else. Each is read only beside one of these. */
const WITNESSES: Record<string, readonly string[]> = {
  t: ['f', 'true', 'tak'],
  f: ['t', 'false', 'falsch', 'faux', 'falso'],
  s: ['si', 'sim'],
  j: ['ja'],
  o: ['oui'],
  v: ['vrai', 'verdadero', 'verdadeiro', 'vero'],
  w: ['wahr'],
  on: ['off'],
  ne: ['ano'],
  ei: ['kylla'],
  x: ['-'],
  '-': ['x'],
};

/** Beside one of these, "x" is a no or an axis. */
const AGAINST_CROSS = ['✓', '✔', '✅', '☑', '○', 'o', 'v', 'z'];
const isCrossOrDash = (text: string) => /^[xX-]$/.test(text);

/** What each answer means in a column that has these. */
function meaningsAmong(texts: readonly string[]): Map<string, boolean> {
  const keys = new Set(texts.map(keyOf));
  const meanings = new Map(MEANINGS);
  const needsYes = keys.has('n') && !keys.has('y');
  for (const [word, witnesses] of Object.entries(WITNESSES)) {
    const isPaired = needsYes && /^[sjot]$/.test(word) && keys.has(word);
    if (!isPaired && !witnesses.some((witness) => keys.has(witness))) meanings.delete(word);
  }
  if (AGAINST_CROSS.some((key) => keys.has(key)) || (keys.has('y') && !keys.has('n'))) {
    for (const mark of ['x', '-']) meanings.delete(mark);
  }
  return meanings;
}

/** Some of a sample's filled values and, if it may be the no to their "x", its dash. */
const withDash = (values: Values, sample: Sample): Values =>
  values.some(({ text }) => /^x$/i.test(text))
    ? [...values, ...sample.values.filter(({ text }) => text === '-')]
    : values;

export const truth: ValueType = {
  suits(sample) {
    const values = withDash(commonestOf(sample), sample);
    if (!values.slice(0, 3).some(({ text }) => MEANINGS.has(keyOf(text)))) return false;
    // Counts and grades are not answers, though most may be 0 or 1.
    if (shareOf(values, /^[01]/) > 0.98 || values.some(({ text }) => /^[2-9]/.test(text))) return false;
    const meanings = meaningsAmong(values.map(({ text }) => text));
    const answers = values.filter(({ text }) => meanings.has(keyOf(text)));
    // One letter alone is as likely to be north as no.
    const isClear = answers.length > 1 || answers.some(({ text }) => text.length > 1);
    return isClear && shareOf(values, (text) => meanings.has(keyOf(text))) >= 0.7;
  },
  async open(sample) {
    const filled = withDash(filledOf(sample), sample);
    return (corrections): Notation<boolean | string, Pair> => {
      const truths = corrections.map(({ truth }) => truth);
      const meanings = meaningsAmong([...filled.map(({ text }) => text), ...truths]);
      const unknown = filled.filter(({ text }) => !meanings.has(keyOf(text)));
      // A third answer is right as it is. A typo is rarer, and shorter than most answers.
      const thirds = new Set([
        ...truths.filter((text) => !isNull(text)),
        ...unknown
          .map(({ text }) => text)
          .filter((text) => text.length > 5 || shareOf(filled, (other) => other === text) >= 0.03),
      ]);
      // Beside 2, the digits are the numbers of answers.
      const digitDoubt = unknown.some(({ text }) => /^\d+$/.test(text)) ? REAL_DOUBT : 0;
      // Among words, a dash may as well be a missing answer.
      const areMarksShown =
        shareOf(filled, isCrossOrDash) > 0.5 ||
        corrections.some(({ value, truth }) => value === '-' && meanings.get(keyOf(truth)) === false);
      return {
        read(text) {
          const meaning = meanings.get(keyOf(text));
          if (meaning === undefined) return thirds.has(text) ? { meaning: text } : undefined;
          if (isCrossOrDash(text)) return { meaning, doubt: areMarksShown ? 0 : REAL_DOUBT };
          return { meaning, doubt: text === '0' || text === '1' ? digitDoubt : 0 };
        },
        stylesOf: (text) =>
          PAIRS.filter((pair) => pair.includes(text.toLowerCase()))
            .flatMap(inCasings)
            .filter((pair) => pair.includes(text)),
        print: (meaning, [yes, no]) => (typeof meaning === 'string' ? undefined : meaning ? yes : no),
      };
    };
  },
};
