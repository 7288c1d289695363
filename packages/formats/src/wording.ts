import { figure, listed } from '@emend/text/words';
import { ENCODINGS } from './choices';

export const encodingLabel = (encoding: string): string =>
  ENCODINGS.find(({ value }) => value === encoding)?.label ?? encoding;

export const noteOnGuess = (encoding: string): string[] =>
  encoding.startsWith('utf-')
    ? []
    : [
        `The file is not UTF-8, and was read as ${encodingLabel(encoding)}. If letters look wrong, choose another encoding.`,
      ];

export const lineSpan = (first: number, last: number): string =>
  first === last ? `${first}` : `${first}–${last}`;

const SPANS_NAMED = 5;

/** The lines that one note is about. It names the first few, and counts the rest. */
export class LineList {
  private readonly spans: { first: number; last: number }[] = [];
  private unnamed = 0;
  count = 0;

  constructor(private readonly noun: 'line' | 'item' | 'row' | 'column' = 'line') {}

  add(first: number, last = first): void {
    const previous = this.spans.at(-1);
    if (previous?.last === first - 1) previous.last = last;
    else if (this.spans.length < SPANS_NAMED) this.spans.push({ first, last });
    else this.unnamed += last - first + 1;
    this.count += last - first + 1;
  }

  /** No note if there are no lines. `sentence` is given "line 4", or "lines 2–3, 9 and 12 more". */
  note(sentence: (lines: string) => string): string[] {
    if (this.count === 0) return [];
    const parts = this.spans.map(({ first, last }) => lineSpan(first, last));
    if (this.unnamed > 0) parts.push(`${figure(this.unnamed)} more`);
    return [sentence(`${this.noun}${this.count === 1 ? '' : 's'} ${listed(parts)}`)];
  }
}
