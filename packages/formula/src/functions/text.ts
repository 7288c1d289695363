import { rewriterOf } from '@emend/fixes';
import { CASES, foldLetters } from '@emend/text';
import { splitGraphemes } from 'unicode-segmenter/grapheme';
import { fail } from '../errors';
import {
  asSought,
  asText,
  asTruth,
  asWhole,
  checkLength,
  Decimal,
  isBlank,
  joined,
  shown,
  type Value,
} from '../values';
import { eager, type FormulaFunction } from './definition';

/** Below the combining accents, only a Windows line break takes two units. */
const MAY_COMBINE = /\r|[^\0-\u02ff]/;

/** What a reader takes for characters: a letter with its accents, or a whole emoji, is one. */
const charactersOf = (text: string): string | string[] =>
  MAY_COMBINE.test(text) ? [...splitGraphemes(text)] : text;

function slice(value: Value, start: number, end?: number): string {
  const part = charactersOf(asText(value)).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

const lengthOf = (text: string) => charactersOf(text).length;

/** The text between the places where `sought` stands as whole characters. */
export function piecesOf(value: Value, sought: Value): string[] {
  const [text, separator] = [asText(value), asSought(sought)];
  const pieces = text.split(separator);
  if (pieces.length === 1 || !MAY_COMBINE.test(text)) return pieces;
  const edges = new Set([0]);
  let edge = 0;
  for (const character of splitGraphemes(text)) {
    // A Windows line break may be split at either half.
    if (character === '\r\n') edges.add(edge + 1);
    edge += character.length;
    edges.add(edge);
  }
  const whole: string[] = [];
  let start = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, Math.max(start, at + 1))) {
    if (!edges.has(at) || !edges.has(at + separator.length)) continue;
    whole.push(text.slice(start, at));
    start = at + separator.length;
  }
  return [...whole, text.slice(start)];
}

/** The two sides of a separator's nth place, counted from the end if negative. */
function sidesOf(text: Value, separator: Value, nth: Value = '1'): [string, string] {
  if (isBlank(text)) return ['', ''];
  const pieces = piecesOf(text, separator);
  const place = asWhole(nth) || fail('Places are counted from 1, or from -1 at the end.');
  if (Math.abs(place) >= pieces.length) {
    fail(`${shown(text)} has ${pieces.length === 1 ? 'no' : 'too few of'} “${asText(separator)}”.`);
  }
  return [pieces.slice(0, place).join(asText(separator)), pieces.slice(place).join(asText(separator))];
}

function padding(text: Value, width: Value, filler: Value): string {
  const character = asText(filler);
  if (lengthOf(character) !== 1) fail('Pad with one character.');
  const count = isBlank(text) ? 0 : Math.max(0, asWhole(width, 0) - lengthOf(asText(text)));
  checkLength(count * character.length);
  return character.repeat(count);
}

/** Other scripts' marks make other letters, as in "й". */
const LATIN_LETTER = /\p{Script=Latin}\p{M}*/gu;

function plainLetter(letter: string): string {
  if (letter.length === 1 && letter < '\x80') return letter;
  const plain = foldLetters(letter);
  return letter === letter.toLowerCase() ? plain : plain.toUpperCase();
}

const onText = (change: (text: string) => Value) => eager((value) => change(asText(value)));

export const TEXT: FormulaFunction[] = [
  {
    name: 'TRIM',
    takes: ['text'],
    help: 'Removes spaces at the ends, and leaves one between words.',
    example: ['TRIM("  Red   Oak ")', 'Red Oak'],
    compile: onText(rewriterOf({ kind: 'spaces', where: 'everywhere' }).apply),
  },
  {
    name: 'UPPER',
    takes: ['text'],
    help: 'In capitals.',
    example: ['UPPER("Red Oak")', 'RED OAK'],
    compile: onText(CASES.upper.apply),
  },
  {
    name: 'LOWER',
    takes: ['text'],
    help: 'In small letters.',
    example: ['LOWER("Red Oak")', 'red oak'],
    compile: onText(CASES.lower.apply),
  },
  {
    name: 'PROPER',
    takes: ['text'],
    help: 'With a capital at the start of each word.',
    example: ['PROPER("RED oak")', 'Red Oak'],
    compile: onText(CASES.title.apply),
  },
  {
    name: 'UNACCENT',
    takes: ['text'],
    help: 'Without the accents and strokes of Latin letters.',
    example: ['UNACCENT("Łódź")', 'Lodz'],
    compile: onText((text) => text.replace(LATIN_LETTER, plainLetter)),
  },
  {
    name: 'LEN',
    takes: ['text'],
    help: 'The number of characters.',
    example: ['LEN("café")', '4'],
    compile: onText((text) => new Decimal(lengthOf(text))),
  },
  {
    name: 'LEFT',
    takes: ['text', 'count?'],
    help: 'The first characters, or the first one.',
    example: ['LEFT("007-A", 3)', '007'],
    compile: eager((text, count = '1') => slice(text, 0, asWhole(count, 0))),
  },
  {
    name: 'RIGHT',
    takes: ['text', 'count?'],
    help: 'The last characters, or the last one.',
    example: ['RIGHT("007-A")', 'A'],
    compile: eager((text, count = '1') => slice(text, -asWhole(count, 0) || Infinity)),
  },
  {
    name: 'MID',
    takes: ['text', 'start', 'count'],
    help: 'Some characters from a position. The first is at 1.',
    example: ['MID("AB-123-C", 4, 3)', '123'],
    compile: eager((text, start, count) => {
      const from = asWhole(start, 1) - 1;
      return slice(text, from, from + asWhole(count, 0));
    }),
  },
  {
    name: 'FIND',
    takes: ['sought', 'text'],
    help: 'The position of one text in another. It fails if there is none.',
    example: ['FIND("-", "AB-123")', '3'],
    compile: eager((sought, text) => {
      const pieces = piecesOf(text, sought);
      if (pieces.length === 1) fail(`${shown(text)} has no “${asText(sought)}”.`);
      return new Decimal(lengthOf(pieces[0]) + 1);
    }),
  },
  {
    name: 'CONTAINS',
    takes: ['text', 'sought'],
    help: 'Whether a text holds another, in the same case.',
    example: ['CONTAINS("Red Oak", "Oak")', 'TRUE'],
    compile: eager((text, sought) => piecesOf(text, sought).length > 1),
  },
  {
    name: 'SUBSTITUTE',
    takes: ['text', 'old', 'new'],
    help: 'Replaces one text with another, wherever it stands.',
    example: ['SUBSTITUTE("1 200 000", " ", "")', '1200000'],
    compile: eager((text, old, replacement) => joined(piecesOf(text, old), asText(replacement))),
  },
  {
    name: 'TEXTBEFORE',
    takes: ['text', 'separator', 'nth?'],
    help: 'What comes before the first separator, or the nth; -1 is the last. It fails if there is none.',
    example: ['TEXTBEFORE("Oak, Red", ",")', 'Oak'],
    compile: eager((text, separator, nth) => sidesOf(text, separator, nth)[0]),
  },
  {
    name: 'TEXTAFTER',
    takes: ['text', 'separator', 'nth?'],
    help: 'What comes after the first separator, or the nth; -1 is the last. It fails if there is none.',
    example: ['TEXTAFTER("trees.2024.csv", ".", -1)', 'csv'],
    compile: eager((text, separator, nth) => sidesOf(text, separator, nth)[1]),
  },
  {
    name: 'TEXTJOIN',
    takes: ['separator', 'skip blanks', 'text', '…'],
    help: 'Joins texts, with a separator between them.',
    example: ['TEXTJOIN(", ", TRUE, "Leeds", "", "UK")', 'Leeds, UK'],
    compile: eager((separator, skipsBlanks, ...texts) =>
      joined(
        (asTruth(skipsBlanks) ? texts.filter((text) => !isBlank(text)) : texts).map(asText),
        asText(separator),
      ),
    ),
  },
  {
    name: 'PADLEFT',
    takes: ['text', 'length', 'character'],
    help: 'Fills a text up to a length, at its start. A blank stays blank.',
    example: ['PADLEFT("42", 5, "0")', '00042'],
    compile: eager((text, width, filler) => padding(text, width, filler) + asText(text)),
  },
  {
    name: 'PADRIGHT',
    takes: ['text', 'length', 'character'],
    help: 'Fills a text up to a length, at its end. A blank stays blank.',
    example: ['PADRIGHT("AB", 4, "X")', 'ABXX'],
    compile: eager((text, width, filler) => asText(text) + padding(text, width, filler)),
  },
];
