import { type Table, TableBuilder } from '@emend/table';
import { figure } from '@emend/text/words';
import { FileError } from './file-error';
import { numberedHeader } from './find-header';
import type { Layout } from './layout';
import { LIMITS, rowLimit } from './limits';
import { type CsvRecord, isEmpty, trailingSeparators } from './record-splitter';
import { LineList } from './wording';

/** A row with more fields than the header. Cutting or merging them would be a guess, so it is kept apart. */
export interface SetAsideRow {
  line: number;
  /** The row of the table that came next, from 0. */
  beforeRow: number;
  fields: string[];
}

/** Sorts the records under a header into rows, rows set aside and lines passed over, and notes which. */
export class RowCollector {
  private readonly width: number;
  private readonly builder: TableBuilder;
  private readonly setAside: SetAsideRow[] = [];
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
    this.builder = new TableBuilder(header);
    if (headerLine === 0) this.add(first);
    else this.noteSwallowedRows(first);
  }

  get isFull(): boolean {
    return this.builder.rowCount >= this.maxRows;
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

  finish(): { table: Table; notes: string[]; setAside: SetAsideRow[] } {
    const { empty, blank, short, long, trailing, swallowed } = this.lines;
    for (const { line } of this.gap) empty.add(line);
    const whole = this.builder.build();
    const table = this.withoutPadding(whole);
    const advice = this.setAside.length > table.rowCount ? ' Check the separator and the header line.' : '';
    const notes = [
      ...empty.note((lines) => `Passed over ${lines}, with nothing in any cell.`),
      ...blank.note((lines) => `Read empty ${lines} as blank, since the file has one column.`),
      ...trailing.note((lines) => `Passed over the spare separators at the end of ${lines}.`),
      ...(table === whole
        ? []
        : ['Passed over the spare separators at the end of the header and of each row.']),
      ...short.note((lines) => `Filled ${lines} with blanks, for having fewer fields than ${this.norm}.`),
      ...long.note((lines) => `Set aside ${lines}, for having more fields than ${this.norm}.${advice}`),
      ...swallowed.note(
        (lines) =>
          `A quote joins ${lines}, which look like rows of their own. Check for a stray quote where they start.`,
      ),
    ];
    return { table, notes, setAside: this.setAside };
  }

  private get norm(): string {
    return this.layout.headerLine === 0 ? 'most rows' : 'the header';
  }

  private addRow(fields: readonly string[], line: number): void {
    if (this.isFull) return;
    const limit = rowLimit(this.width);
    if (this.builder.rowCount === limit) {
      const ofWidth = limit < LIMITS.rows ? ` of ${this.width} columns` : '';
      throw new FileError(
        `Line ${line} is past the limit of ${figure(limit)} rows${ofWidth}. Split the file into smaller files.`,
      );
    }
    this.builder.add(fields);
  }

  private holdEmptyLine(record: CsvRecord): void {
    if (this.gap.push(record) > LIMITS.rows) this.keepGap();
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
    this.setAside.push({ line, beforeRow: this.builder.rowCount, fields });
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

  /** Drops last columns that are only there because every line ends with a separator. */
  private withoutPadding(table: Table): Table {
    const named = this.width - trailingSeparators(this.first, this.layout.separator);
    if (named >= this.width || this.layout.headerLine === 0) return table;
    const used = table.columns.findLastIndex(({ values }) => values.some((value) => value !== '')) + 1;
    const width = Math.max(named, used);
    if (width === this.width) return table;
    return { ...table, header: table.header.slice(0, width), columns: table.columns.slice(0, width) };
  }
}
