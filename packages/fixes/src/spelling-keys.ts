import { variantKey, wordsOf } from '@emend/text';
import { doubleMetaphone } from 'double-metaphone';

export const SIMILARITIES = ['fingerprint', 'ngram', 'oneSlip', 'twoSlips', 'phonetic'] as const;
export type Similarity = (typeof SIMILARITIES)[number];

/** As in "U.S.A.", which is one word in any order of words. */
const INNER_DOTS = /(?<=\p{L})\.(?=\p{L})/gu;

/** Punctuation that says something where it stands. Between words it is passed over. */
const MARKS = new RegExp(
  [
    // A minus: "-$5", "(-5)", "B- or better".
    /^-|(?<![\p{L}\p{N}])-(?=[.\p{Sc}]?\p{N})|(?<=\p{N}|(?<!\p{L})\p{L}{1,3})-(?![\p{L}\p{N}])/u,
    // An accountant's negative amount: "(5)".
    /^\((?=\P{L}*\)$)/u,
    // Feet, inches, parts in a thousand, powers: "5'", "5‰", "10²".
    /(?<=\p{Nd} ?)(?:['"‰‱](?!\p{L})|\p{No})/u,
    // A rate: "5 m/s".
    /(?<=\p{N} ?\p{L}{1,3})\/(?=\p{L})/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

const plainMarks = (value: string) =>
  value
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[′’]/g, "'")
    .replace(/[″”]/g, '"');

const isSign = (word = 'none') => !/\p{L}/u.test(word);
const MAX_UNIT_LENGTH = 3;
const ONLY_WORDS = /^[A-Za-z ,.']*$/;

/** A value's numbers, symbols and marks, in their order. With `units`, also each short word after a number. */
function signsOf(value: string, { units }: { units: boolean }): string {
  if (ONLY_WORDS.test(value)) return ' ';
  const signs = wordsOf(value).filter(
    (word, at, words) => isSign(word) || (units && word.length <= MAX_UNIT_LENGTH && isSign(words[at - 1])),
  );
  return `${signs.join(' ')} ${plainMarks(value).match(MARKS) ?? ''}`;
}

/** Rarer Latin letters that Unicode does not take apart, and that `wordsOf` leaves as they are. */
const RARE_LETTERS: Record<string, string> = {
  ħ: 'h',
  ŧ: 't',
  ŋ: 'n',
  ə: 'e',
  ɛ: 'e',
  ɔ: 'o',
  ɓ: 'b',
  ɗ: 'd',
  ƙ: 'k',
};
const plainLetters = (value: string) =>
  value.replace(/[^ -~]/g, (letter) => RARE_LETTERS[letter.toLowerCase()] ?? letter);

const sortedSet = (pieces: readonly string[]) => [...new Set(pieces)].sort().join(' ');

const PLANE = 0x110000;

/** Each pair of neighbouring letters once, in order of their numbers. A lone letter is a pair by itself. */
function letterPairs(value: string): string {
  const pairs: number[] = [];
  let last = 0;
  for (const letter of variantKey(value)) {
    const point = letter.codePointAt(0) as number;
    if (last > 0) pairs.push(last * PLANE + point);
    last = point;
  }
  if (pairs.length === 0) return variantKey(value);
  const points: number[] = [];
  new Float64Array(pairs).sort().forEach((pair, at, sorted) => {
    if (at === 0 || pair !== sorted[at - 1]) points.push(Math.floor(pair / PLANE), pair % PLANE);
  });
  return String.fromCodePoint(...points);
}

/** The sounds are those of English. An initial or a grade is told by its letter, and other scripts by theirs. */
const soundOf = (word: string) => (/^[a-z]{3,}$/.test(word) && doubleMetaphone(word)[0]) || word;
const MAX_KEPT_SOUNDS = 200_000;

const undottedWords = (value: string) => wordsOf(value.replace(INNER_DOTS, ''));

function keyerFor(similarity: Similarity): (value: string) => string {
  if (similarity === 'fingerprint') return (value) => sortedSet(undottedWords(value));
  if (similarity === 'ngram') return letterPairs;
  if (similarity !== 'phonetic') return variantKey;
  const sounds = new Map<string, string>();
  const keptSoundOf = (word: string) => {
    let sound = sounds.get(word);
    if (sound === undefined) {
      sound = soundOf(word);
      if (sounds.size < MAX_KEPT_SOUNDS) sounds.set(word, sound);
    }
    return sound;
  };
  return (value) => undottedWords(value).map(keptSoundOf).join(' ');
}

/** Values are alike if their `signs` are the same, and their keys are the same or a slip apart. An empty key is like none. */
export function spellingKeyer(similarity: Similarity): (value: string) => { key: string; signs: string } {
  const keyOf = keyerFor(similarity);
  // "500 mg" is no slip for "500 kg".
  const options = { units: similarity !== 'fingerprint' && similarity !== 'ngram' };
  return (written) => {
    const value = plainLetters(written.trim());
    return { key: keyOf(value), signs: signsOf(value, options) };
  };
}
