import { type Table, TableBuilder } from '@emend/table';
import { BatchStore, cachedBatch, type RowBatch } from './row-batch';

/** Codes a file's rows from their bytes. */
export class TableStore extends BatchStore {
  private builder: TableBuilder;
  private takenRows = 0;

  /** About how much of the file has been coded. */
  private codedBytes = 0;

  constructor(
    private readonly names: readonly string[],
    private readonly options: { size?: number; isBrief?: boolean },
  ) {
    super(cachedBatch(names.length), (batch) => this.code(batch));
    this.builder = new TableBuilder(names, options);
  }

  private code(batch: RowBatch): void {
    const cells = batch.rowCount * batch.width;
    this.codedBytes += batch.starts[cells] + cells;
    const bytesLeft = Math.max(0, (this.options.size ?? 0) - this.codedBytes);
    this.builder.addBytes(batch, batch.rowCount, Math.round((this.rowCount * bytesLeft) / this.codedBytes));
  }

  get cellCount(): number {
    return (this.rowCount - this.takenRows) * this.names.length;
  }

  /** The rows since it was last called. `header` may leave out last columns. */
  take(header: readonly string[]): Table {
    this.flush();
    const { columns, rowCount } = this.builder.build();
    this.builder = new TableBuilder(this.names, this.options);
    this.takenRows = this.rowCount;
    return { header, columns: columns.slice(0, header.length), rowCount };
  }
}
