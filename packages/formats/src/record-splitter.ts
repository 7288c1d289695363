import Papa from 'papaparse';
import type { Quoting } from './choices';

/** In its fast mode, papaparse takes a quote for any other character. */
export const QUOTE_OPTIONS: Record<Quoting, Papa.ParseConfig> = {
  double: {},
  backslash: { escapeChar: '\\' },
  single: { quoteChar: "'" },
  none: { fastMode: true },
};

export interface Dialect {
  readonly separator: string;
  readonly quoting?: Quoting;
  /** "\n" serves for CRLF too, so a file may mix the two. */
  readonly newline: '\n' | '\r';
}

/** A header or a row. A quoted line break makes it span several lines. */
export interface CsvRecord {
  readonly fields: string[];
  /** As it stands in the file, without its line ending. */
  readonly text: string;
  readonly line: number;
  readonly lastLine: number;
  /** The first quoted field that does not end properly. What follows it cannot be trusted. */
  readonly badQuote?: { readonly line: number; readonly neverClosed: boolean };
}

/** Papaparse's core parser, fed piece by piece, with the line numbers and source text that it leaves out. */
export class RecordSplitter {
  /** The start of a record whose end has not arrived. */
  unfinished = '';
  /** Where `unfinished` starts. */
  line = 1;
  /** One for all pieces. V8 takes a parser's methods to be long-lived, and would keep each piece's records with them. */
  private readonly parser: Papa.Parser;
  /** What is being parsed, where its next record starts, and the records so far. */
  private input = '';
  private start = 0;
  private records: CsvRecord[] = [];

  /** Lines above `firstLine` are not parsed, so a stray quote in a title does no harm. */
  constructor(
    private readonly dialect: Dialect,
    private readonly firstLine = 1,
  ) {
    const { separator, newline, quoting = 'double' } = dialect;
    const step = (result: Papa.ParseStepResult<string[][]>) => this.take(result);
    this.parser = new Papa.Parser({ ...QUOTE_OPTIONS[quoting], delimiter: separator, newline, step });
  }

  get lastLine(): number {
    return this.line + this.countLineBreaks(this.unfinished);
  }

  split(piece: string, isLast: boolean): CsvRecord[] {
    const { newline } = this.dialect;
    let input = this.unfinished + piece;
    for (; this.line < this.firstLine && input.includes(newline); this.line++) {
      input = input.slice(input.indexOf(newline) + 1);
    }
    // Papaparse allows spaces after a closing quote only if a line ending follows.
    if (isLast && input !== '' && !input.endsWith(newline)) input += newline;

    this.input = input;
    this.start = 0;
    this.records = [];
    if (this.line >= this.firstLine) this.parser.parse(input, 0, !isLast);
    this.unfinished = input.slice(this.start);
    return this.records;
  }

  private take({ data, errors: [error], meta: { cursor } }: Papa.ParseStepResult<string[][]>): void {
    const { input, start } = this;
    if (cursor === start) return;
    const badQuote = error && {
      line: this.line + this.countLineBreaks(input.slice(start, error.index)),
      neverClosed: error.code === 'MissingQuotes',
    };
    this.records.push(this.toRecord(data[0], input.slice(start, cursor - 1), badQuote));
    this.start = cursor;
  }

  private toRecord(fields: string[], source: string, badQuote: CsvRecord['badQuote']): CsvRecord {
    let end = source.length;
    while (source[end - 1] === '\r') end--;
    if (end < source.length) {
      // Papaparse leaves the CR of a CRLF on the last field, unless that was quoted.
      const last = fields[fields.length - 1];
      const isBare = source === last || source.endsWith(this.dialect.separator + last);
      if (isBare && last.endsWith('\r')) fields[fields.length - 1] = last.slice(0, end - source.length);
    }
    const { line } = this;
    this.line += 1 + this.countLineBreaks(source);
    return { fields, text: source.slice(0, end), line, lastLine: this.line - 1, badQuote };
  }

  private countLineBreaks(text: string): number {
    const { newline } = this.dialect;
    let count = 0;
    for (let at = text.indexOf(newline); at >= 0; at = text.indexOf(newline, at + 1)) count++;
    return count;
  }
}

/** An empty line, or bare separators. Blanks in quotes were written on purpose, and are a row. */
export const isEmpty = ({ fields, text }: CsvRecord): boolean =>
  fields.length === 1 ? text.trim() === '' : text.length === fields.length - 1;

/** How many separators a record ends with. */
export function trailingSeparators({ text }: CsvRecord, separator: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === separator) count++;
  return count;
}
