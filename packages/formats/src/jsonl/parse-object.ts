import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { FileError } from '../file-error';
import { ITEMS, type JsonFormat, refuseLongItem } from './read-items';

/** Keys with their values. `JSON.parse` would respell numbers, reorder keys and drop repeated ones. */
export function parseObject(text: string, format: JsonFormat, number: number): Node[][] {
  refuseLongItem(text, format, number);
  const { noun, name } = ITEMS[format];
  const isFirstLine = format === 'jsonl' && number === 1;
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(withFiniteNumbers(text), errors, { disallowComments: true });
  } catch (error) {
    if (error instanceof RangeError)
      throw new FileError(`The lists and objects on ${noun} ${number} are nested too deeply.`);
    throw error;
  }
  if (isFirstLine && /^\s*[{[]\s*$/.test(text)) {
    throw new FileError(
      'This is one document (JSON), not JSON Lines. Save it as a list of objects, or with one object on each line.',
    );
  }
  if (errors.length > 0) {
    throw new FileError(
      `${name(number)} is not valid JSON, at character ${errors[0].offset + 1}. Each ${noun} must hold one whole object.`,
      isFirstLine ? 'format' : undefined,
    );
  }
  if (root?.type !== 'object') {
    throw new FileError(
      `${name(number)} is not an object. Each ${noun} must hold one, with the column names as its keys.`,
    );
  }
  return (root.children ?? []).map(({ children = [] }) => children);
}

/** Python writes NaN and Infinity, which JSON lacks. Digits stand in for them, and the cell is cut from the line. */
const withFiniteNumbers = (text: string): string =>
  /NaN|Infinity/.test(text)
    ? text.replace(/"(?:[^"\\]|\\.)*"|\b(NaN|Infinity)\b/g, (match, word) =>
        word ? '1'.repeat(word.length) : match,
      )
    : text;

/** All but strings and null keep their spelling. So does an escape for half a character, which is not text. */
export function cellOf({ type, value, offset, length }: Node, text: string): string {
  if (type === 'null') return '';
  if (type !== 'string') return text.slice(offset, offset + length);
  return value.isWellFormed()
    ? value
    : value.replace(/\p{Cs}/gu, (half: string) => JSON.stringify(half).slice(1, -1));
}
