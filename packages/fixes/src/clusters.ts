import { figure, variantKey, wordsOf } from '@emend/text';
import { doubleMetaphone } from 'double-metaphone';
import { FixError, type ValueCounts } from './fix';
import { partByCase } from './telling-case';
import { typoKeyer } from './typo-keyer';

export const SIMILARITIES = ['fingerprint', 'ngram', 'oneSlip', 'twoSlips', 'phonetic'] as const;
type Similarity = (typeof SIMILARITIES)[number];

/** Spellings of what may be one value, the commonest first. */
export type Cluster = readonly { readonly value: string; readonly count: number }[];

const MAX_VALUES = 100_000;
/** Longer text is prose, not a name with spellings. */
const MAX_LENGTH = 200;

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

/** A value's numbers, symbols and marks, in their order. With `units`, also each short word after a number. */
function signsOf(value: string, { units }: { units: boolean }): string {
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

function letterPairs(value: string): string[] {
  const letters = [...variantKey(value)];
  return letters.length < 2 ? letters : letters.slice(1).map((letter, at) => letters[at] + letter);
}

/** The sounds are those of English. An initial or a grade is told by its letter, and other scripts by theirs. */
const soundOf = (word: string) => (/^[a-z]{3,}$/.test(word) && doubleMetaphone(word)[0]) || word;

const undottedWords = (value: string) => wordsOf(value.replace(INNER_DOTS, ''));

/** Gives values that are alike one key, or none to a value that has nothing to compare. */
function keyerFor(similarity: Similarity): (value: string, signs: string) => string {
  if (similarity === 'fingerprint') return (value) => sortedSet(undottedWords(value));
  if (similarity === 'phonetic') return (value) => undottedWords(value).map(soundOf).join(' ');
  if (similarity === 'ngram') return (value) => sortedSet(letterPairs(value));
  const keyOf = typoKeyer(similarity === 'oneSlip' ? 1 : 2);
  return (value, signs) => keyOf(variantKey(value), signs);
}

/** The groups of similar values, those with most cells first. Values whose numbers, symbols or marks differ are never alike. */
export function clusterValues(counts: ValueCounts, similarity: Similarity): Cluster[] {
  if (counts.size > MAX_VALUES) {
    throw new FixError(
      `Spellings can be compared among at most ${figure(MAX_VALUES)} different values, and here are ${figure(counts.size)}. Narrow the view first.`,
    );
  }
  const spellings = Array.from(counts, ([value, count]) => ({ value, count }))
    .filter(({ value }) => value.length <= MAX_LENGTH)
    // Of two that are as common, the one without stray spaces is the better one to keep.
    .sort(
      (a, b) => b.count - a.count || Number(a.value !== a.value.trim()) - Number(b.value !== b.value.trim()),
    );
  const keyOf = keyerFor(similarity);
  // "500 mg" is no slip for "500 kg".
  const units = similarity !== 'fingerprint' && similarity !== 'ngram';
  const clusters = new Map<string, typeof spellings>();
  for (const spelling of spellings) {
    const value = plainLetters(spelling.value.trim());
    const signs = signsOf(value, { units });
    const key = keyOf(value, signs);
    if (key === '') continue;
    const name = `${signs}/${key}`;
    clusters.get(name)?.push(spelling) ?? clusters.set(name, [spelling]);
  }
  return [...clusters.values()]
    .flatMap((cluster) => (cluster.length > 1 ? partByCase(cluster) : []))
    .filter((cluster) => cluster.length > 1)
    .map((cluster) => ({ cluster, cells: cluster.reduce((sum, { count }) => sum + count, 0) }))
    .sort((a, b) => b.cells - a.cells)
    .map(({ cluster }) => cluster);
}
