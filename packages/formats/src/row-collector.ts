import { figure } from '@emend/text/words';
import { FileError } from './file-error';
import { numberedHeader } from './find-header';
import type { Layout } from './layout';
import { LIMITS, rowLimit } from './limits';
import type { Shortcut } from './read-records';
import { type CsvRecord, isEmpty, trailingSeparators } from './record-splitter';
import { LineList } from './wording';

/** More empty lines than this in a one-column file are blank cells, even at its end. */
const MAX_GAP = 2_000_000;

/** A row with more fields than the header. Cutting or merging them would be a guess, so it is kept apart. */
export interface SetAsideRow {
  line: number;
  /** The row of the table that came next, from 0. */
  beforeRow: number;
  fields: string[];
}

export interface RowStore {
  readonly rowCount: number;
  add(fields: readonly string[]): void;
  /** See `RowBatch`. */
  addPlainLines?(text: Uint8Array, from: number, separator: number, most: number): number;
}

/** Sorts the records under a header into rows, rows set aside and lines passed over, and notes which. */
export class RowCollector<Store extends RowStore> {
  private readonly width: number;
  private readonly header: readonly string[];
  /** The columns up to the last that has a name or a cell. Any others are there only because lines end with separators. */
  private usedWidth: number;
  readonly store: Store;
  readonly setAside: SetAsideRow[] = [];
  private readonly lines = {
    empty: new LineList(),
    blank: new LineList(),
    short: new LineList(),
    long: new LineList(),
    trailing: new LineList(),
    swallowed: new LineList(),
  };
  /** In a one-column file, the empty lines since the last row: blank cells if another row follows. */
  private gap: CsvRecord[] = [];

  /** `first` is the header, if the file has one. */
  constructor(
    private readonly first: CsvRecord,
    private readonly layout: Layout,
    private readonly maxRows: number,
    storeFor: (header: readonly string[]) => Store,
  ) {
    const { headerLine, hasRowNames, width } = layout;
    const header =
      headerLine === 0 ? numberedHeader(width) : hasRowNames ? ['', ...first.fields] : first.fields;
    this.width = header.length;
    if (this.width > LIMITS.columns) {
      throw new FileError(
        `${headerLine === 0 ? 'The table' : `The header on line ${first.line}`} has ${figure(this.width)} columns, and the limit is ${LIMITS.columns}. Check the separator, or remove some columns.`,
        'separator',
      );
    }
    this.header = header;
    this.usedWidth = this.width - (headerLine === 0 ? 0 : trailingSeparators(first, layout.separator));
    this.store = storeFor(header);
    if (headerLine === 0) this.add(first);
    else this.noteSwallowedRows(first);
  }

  get isFull(): boolean {
    return this.store.rowCount >= this.maxRows;
  }

  /** If the store can take plain lines as bytes, and nothing here needs to see them. */
  get shortcut(): Shortcut | undefined {
    const { store, width } = this;
    const { separator, newline, quoting = 'double' } = this.layout;
    const isUsual = Buffer.byteLength(separator) === 1 && newline === '\n' && quoting === 'double';
    if (!store.addPlainLines || !isUsual || this.usedWidth < width) return undefined;
    return (text, from) => {
      if (this.gap.length > 0) return { next: from, lines: 0 };
      const before = store.rowCount;
      const most = Math.min(this.maxRows, rowLimit(width)) - before;
      const next = store.addPlainLines?.(text, from, separator.charCodeAt(0), most) ?? from;
      return { next, lines: store.rowCount - before };
    };
  }

  add(record: CsvRecord): void {
    const { fields, line } = record;
    if (isEmpty(record)) {
      if (this.width === 1 && fields.length === 1) this.holdEmptyLine(record);
      else this.lines.empty.add(line);
      return;
    }
    if (this.gap.length > 0) this.keepGap();
    this.noteSwallowedRows(record);
    const extra = fields.length - this.width;
    if (extra <= 0) {
      if (extra < 0) this.lines.short.add(line);
      this.addRow(fields, line);
    } else if (
      extra <= Math.min(this.layout.spareSeparators, trailingSeparators(record, this.layout.separator))
    ) {
      // Only where most rows do the same. In one row alone, a stray separator may have shifted the cells.
      this.lines.trailing.add(line);
      this.addRow(fields.slice(0, this.width), line);
    } else {
      this.putAside(record);
    }
  }

  finish(): { header: readonly string[]; notes: string[]; setAside: SetAsideRow[] } {
    const { empty, blank, short, long, trailing, swallowed } = this.lines;
    for (const { line } of this.gap) empty.add(line);
    const advice =
      this.setAside.length > this.store.rowCount ? ' Check the separator and the header line.' : '';
    const notes = [
      ...empty.note((lines) => `Passed over ${lines}, with nothing in any cell.`),
      ...blank.note((lines) => `Read empty ${lines} as blank, since the file has one column.`),
      ...trailing.note((lines) => `Passed over the spare separators at the end of ${lines}.`),
      ...(this.usedWidth === this.width
        ? []
        : ['Passed over the spare separators at the end of the header and of each row.']),
      ...short.note((lines) => `Filled ${lines} with blanks, for having fewer fields than ${this.norm}.`),
      ...long.note((lines) => `Set aside ${lines}, for having more fields than ${this.norm}.${advice}`),
      ...swallowed.note(
        (lines) =>
          `A quote joins ${lines}, which look like rows of their own. Check for a stray quote where they start.`,
      ),
    ];
    return { header: this.header.slice(0, this.usedWidth), notes, setAside: this.setAside };
  }

  private get norm(): string {
    return this.layout.headerLine === 0 ? 'most rows' : 'the header';
  }

  private addRow(fields: readonly string[], line: number): void {
    if (this.isFull) return;
    const limit = rowLimit(this.width);
    if (this.store.rowCount === limit) {
      const ofWidth = limit < LIMITS.rows ? ` of ${this.width} columns` : '';
      throw new FileError(
        `Line ${line} is past the limit of ${figure(limit)} rows${ofWidth}. Split the file into smaller files.`,
      );
    }
    if (this.usedWidth < fields.length)
      this.usedWidth = Math.max(this.usedWidth, fields.findLastIndex((field) => field !== '') + 1);
    this.store.add(fields);
  }

  private holdEmptyLine(record: CsvRecord): void {
    if (this.gap.push(record) > MAX_GAP) this.keepGap();
  }

  private keepGap(): void {
    for (const { fields, line } of this.gap) {
      this.lines.blank.add(line);
      this.addRow(fields, line);
    }
    this.gap = [];
  }

  private putAside({ fields, line }: CsvRecord): void {
    if (this.setAside.length === LIMITS.setAsideRows) {
      throw new FileError(
        `Over ${figure(LIMITS.setAsideRows)} rows, from line ${this.setAside[0].line} on, have more fields than ${this.norm}${this.layout.headerLine === 0 ? '' : ` on line ${this.first.line}`}. Check the separator and the header line.`,
        'separator',
      );
    }
    this.lines.long.add(line);
    this.setAside.push({ line, beforeRow: this.store.rowCount, fields });
  }

  /** Two stray quotes make one legal cell of all that lies between them. */
  private noteSwallowedRows({ text, line, lastLine }: CsvRecord): void {
    if (line === lastLine || this.width === 1) return;
    const { newline, separator } = this.layout;
    const widths = text.split(newline).map((part) => part.split(separator).length);
    const rowLike = widths.filter((width) => width === this.width).length;
    const shorter = widths.filter((width) => width < this.width).length;
    if (rowLike > 0 && shorter < widths.length / 4) this.lines.swallowed.add(line, lastLine);
  }
}
