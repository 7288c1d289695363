import { figure } from '@emend/text/words';
import { StrictDecoder } from '../encoding';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { encodingLabel } from '../wording';
import { ListSplitter } from './split-list';

/** What holds an object in each format, as a message calls it. */
export const ITEMS = {
  jsonl: { noun: 'line', name: (number: number) => `Line ${number}` },
  json: { noun: 'item', name: (number: number) => `Item ${number} of the list` },
} as const;
export type JsonFormat = keyof typeof ITEMS;

class LineSplitter {
  unfinished = '';

  split(text: string, isLast: boolean): string[] {
    const lines = (this.unfinished + text).split(/\r?\n|\r(?=\{)/);
    this.unfinished = isLast && lines.at(-1) !== '' ? '' : (lines.pop() ?? '');
    return lines;
  }
}

/** The text of each line, or of each item of a list: a batch for each piece of the file. */
export async function* readItems(
  format: JsonFormat,
  sample: Uint8Array,
  rest: AsyncIterable<Uint8Array>,
  encoding: string,
): AsyncGenerator<string[]> {
  const decoder = new StrictDecoder(encoding);
  const splitter = format === 'json' ? new ListSplitter() : new LineSplitter();
  let next = 1;
  function* batch({ text, valid }: { text: string; valid: boolean }, isLast = false) {
    const items = splitter.split(text, isLast && valid);
    next += items.length;
    yield items;
    if (!valid) {
      throw new FileError(
        `${ITEMS[format].name(next)} has bytes that are not ${encodingLabel(encoding)} text. Choose the encoding that the file was saved in.`,
        'encoding',
      );
    }
    refuseLongItem(splitter.unfinished, format, next);
  }
  yield* batch(decoder.decode(sample));
  for await (const piece of rest) yield* batch(decoder.decode(piece));
  yield* batch(decoder.end(), true);
}

export function refuseLongItem({ length }: string, format: JsonFormat, number: number): void {
  if (length <= LIMITS.rowLength) return;
  const { noun, name } = ITEMS[format];
  throw new FileError(
    `${name(number)} is over the limit of ${figure(LIMITS.rowLength)} characters. Each ${noun} must hold one object.`,
  );
}
