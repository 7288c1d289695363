import { type Table, type Texts, textsOf } from '@emend/table';
import { viewOf } from '@emend/table/utf8';
import { ByteChunks } from '../byte-chunks';
import { CellBytes } from '../cell-bytes';
import { columnName } from './places';
import type { Styles } from './styles';
import { asText, cellMarkup, type Typed } from './typed-cell';

const bytesOf = (markup: string) => viewOf(Buffer.from(markup, 'latin1'));
const [TEXT_START, TEXT_END] = [bytesOf('" t="inlineStr"><is><t>'), bytesOf('</t></is></c>')];
const [ROW_START, ROW_STARTED, ROW_END] = [bytesOf('<row r="'), bytesOf('">'), bytesOf('</row>')];
/** What `cellMarkup` puts before a cell's name. */
const CELL_START = '<c r="';
/** A column with more values than this seldom repeats one. */
const MAX_REMEMBERED = 50_000;
const SPACE = 0x20;

/** What a byte says of its text. A doubtful one is plain unless it matches `NOT_PLAIN`. */
const [ESCAPED, DOUBTFUL] = [1, 2];
const MARKS = new Uint8Array(256).fill(ESCAPED, 0, SPACE).fill(DOUBTFUL, 0x80);
for (const byte of Buffer.from('&<>"')) MARKS[byte] = ESCAPED;
MARKS['_'.charCodeAt(0)] = DOUBTFUL;
const NOT_PLAIN = /^\s|\s$|[\uFFFE\uFFFF]|_x/;

interface SheetColumn {
  readonly cells: CellBytes;
  readonly texts: Texts;
  readonly typing: (text: string) => Typed;
  readonly isUnchanged?: (row: number) => boolean;
  /** Up to the number of the row. */
  readonly opening: DataView;
  /** By code, the markup after the number of the row. */
  readonly closings?: DataView[];
}

/** The rows of a new sheet, as bytes. A plain text is copied, and the markup of any other value is made once. */
export class SheetRows extends ByteChunks {
  private readonly columns: SheetColumn[];
  private line = 0;
  private readonly digits = Buffer.alloc(16);
  private readonly digitsView = viewOf(this.digits);

  /** With `unchanged`, the other cells are marked. */
  constructor(
    table: Table,
    private readonly styles: Styles,
    typings: readonly SheetColumn['typing'][],
    unchanged: readonly SheetColumn['isUnchanged'][],
  ) {
    super();
    this.columns = table.columns.map((column, index) => {
      const texts = textsOf(column);
      return {
        cells: new CellBytes(column),
        texts,
        typing: typings[index],
        isUnchanged: unchanged[index],
        opening: bytesOf(CELL_START + columnName(index)),
        closings: texts.length <= MAX_REMEMBERED ? new Array(texts.length) : undefined,
      };
    });
  }

  addMarkup(markup: string): void {
    this.addText(markup, 'latin1');
  }

  /** The slow way, for any cells. */
  addCells(cells: readonly Typed[], isMarked = (_column: number) => false): void {
    const line = ++this.line;
    // A blank is no cell at all, but a row of blanks needs empty texts to be told from no row.
    const blank = cells.every(({ value }) => value === null) ? '' : null;
    const markup = cells.map((cell, column) =>
      this.markupOf(cell, `${columnName(column)}${line}`, isMarked(column), blank),
    );
    this.addMarkup(`<row r="${line}">${markup.join('')}</row>`);
  }

  addRow(row: number): void {
    const { columns, digitsView, length: rowStart } = this;
    const digitCount = this.digits.write(String(++this.line));
    this.addBytes(ROW_START);
    this.addBytes(digitsView, 0, digitCount);
    this.addBytes(ROW_STARTED);
    let isBlank = true;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      const code = column.cells.codes[row];
      const { view, start, end } = column.cells.find(code);
      const isMarked = column.isUnchanged?.(row) === false;
      if (end > start) isBlank = false;
      else if (!isMarked) continue;
      this.addBytes(column.opening);
      this.addBytes(digitsView, 0, digitCount);
      if (!isMarked && column.typing === asText && this.addIfPlain(view, start, end, column, code)) continue;
      if (isMarked || !column.closings) this.addMarkup(this.closingOf(column, code, isMarked));
      else {
        column.closings[code] ??= bytesOf(this.closingOf(column, code, false));
        this.addBytes(column.closings[code]);
      }
    }
    this.addBytes(ROW_END);
    if (!isBlank) return;
    this.length = rowStart;
    this.line--;
    this.addCells(
      columns.map(() => asText('')),
      (index) => columns[index].isUnchanged?.(row) === false,
    );
  }

  private addIfPlain(
    view: DataView,
    start: number,
    end: number,
    { texts }: SheetColumn,
    code: number,
  ): boolean {
    const { length } = this;
    this.addBytes(TEXT_START);
    const marks = this.addMarked(view, start, end, MARKS);
    const isPlain =
      !(marks & ESCAPED) &&
      view.getUint8(start) !== SPACE &&
      view.getUint8(end - 1) !== SPACE &&
      (marks === 0 || !NOT_PLAIN.test(texts.at(code)));
    if (isPlain) this.addBytes(TEXT_END);
    else this.length = length;
    return isPlain;
  }

  private closingOf({ typing, texts }: SheetColumn, code: number, isMarked: boolean): string {
    return this.markupOf(typing(texts.at(code)), '', isMarked, null).slice(CELL_START.length);
  }

  private markupOf({ value, pattern }: Typed, name: string, isMarked: boolean, blank: '' | null): string {
    const style = this.styles.like(0, pattern === 'General' ? undefined : pattern, isMarked);
    return (value ?? blank) === null && style === 0 ? '' : cellMarkup('', name, style, value ?? blank);
  }
}
