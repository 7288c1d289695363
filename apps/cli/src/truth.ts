import { isUtf8 } from 'node:buffer';
import type { ColumnErrors } from '@emend/engine';
import { type Reading, readInStretches, type Stretch } from '@emend/formats/lean';
import {
  type CellLabel,
  type Column,
  type LabelledRow,
  placeAmong,
  TextBytes,
  type Texts,
  textsOf,
} from '@emend/table';
import { grown } from '@emend/table/shared-memory';
import { copyBytes, viewOf } from '@emend/table/utf8';
import { Failure } from './failure';
import { inputAt } from './input-bytes';
import { announce, reporting } from './inputs';
import { counted } from './printable';

/** What a --truth file says, by column. Only the cells that differ from the table's are kept. */
export type Truth = readonly ColumnErrors[];

class ErrorCollector {
  private readonly texts: Texts;
  private count = 0;
  private rows = new Uint32Array();
  private starts = new Uint32Array(1);
  private bytes = new Uint8Array();
  private view = viewOf(this.bytes);

  constructor(private readonly column: Column) {
    this.texts = textsOf(column);
  }

  /** With the stretch's column at `index`, whose rows start at `firstRow`. */
  compare({ view, starts, width, rowCount }: Stretch, index: number, firstRow: number): void {
    const { texts, column } = this;
    const { codes } = column;
    const lastRow = Math.min(codes.length, firstRow + rowCount);
    for (let row = firstRow, cell = index; row < lastRow; row++, cell += width) {
      const start = starts[cell];
      const end = starts[cell + 1];
      if (!texts.equalsBytes(codes[row], view, start, end)) this.add(row, view, start, end - start);
    }
  }

  private add(row: number, view: DataView, start: number, length: number): void {
    const used = this.starts[this.count];
    if (used + length > this.bytes.length) {
      this.bytes = grown(this.bytes, used + length);
      this.view = viewOf(this.bytes);
    }
    copyBytes(view, start, this.view, used, length);
    this.rows = grown(this.rows, this.count + 1);
    this.starts = grown(this.starts, this.count + 2);
    this.rows[this.count++] = row;
    this.starts[this.count] = used + length;
  }

  finish(): ColumnErrors {
    const { count, starts } = this;
    const bytes = this.bytes.subarray(0, starts[count]);
    // JSON can spell half a surrogate pair.
    const right = new TextBytes(bytes, starts.subarray(0, count + 1), isUtf8(bytes));
    return { rows: this.rows.subarray(0, count), rightAt: (place) => right.at(place) };
  }
}

/** Its cells are matched to the table's by position, so its headers may differ but its shape may not. */
export async function readTruth(path: string, { table, settings: ofTable }: Reading): Promise<Truth> {
  const settings = ofTable.headerLine === 0 ? { headerLine: 0 } : undefined;
  const collectors = table.columns.map((column) => new ErrorCollector(column));
  let row = 0;
  const take = (stretch: Stretch) => {
    for (let index = 0; index < Math.min(stretch.width, collectors.length); index++)
      collectors[index].compare(stretch, index, row);
    row += stretch.rowCount;
  };
  const found = await reporting(path, settings, async () => {
    const reading = await readInStretches(
      (await inputAt(path)).open(),
      { name: path, settings: settings ?? {} },
      take,
    );
    announce(path, settings ?? {}, reading);
    return reading;
  });
  const shape = ({ rowCount, header }: Pick<typeof table, 'rowCount' | 'header'>) =>
    `${counted(rowCount, 'row')} and ${counted(header.length, 'column')}`;
  if (shape(found) === shape(table)) return collectors.map((collector) => collector.finish());
  throw new Failure(
    'file',
    `${path} has ${shape(found)}, but the table to clean has ${shape(table)}. --truth needs the same rows and columns, in the same order.`,
  );
}

export const labelFromTruth = (truth: Truth, row: number): LabelledRow => ({
  row,
  cells: truth.map(({ rows, rightAt }): CellLabel => {
    const place = placeAmong(rows, row);
    return place < 0 ? { kind: 'right' } : { kind: 'corrected', value: rightAt(place) };
  }),
});
