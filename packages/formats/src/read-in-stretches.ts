import { rowAt } from '@emend/table';
import { readRows } from './read-csv';
import { readerOf, withFile } from './read-table';
import type { Reading, ReadOptions } from './reading';
import { BatchStore, cachedBatch, type RowBatch } from './row-batch';

/** Its `width` may count last columns that prove to be only padding, and are left out of the header. */
export type Stretch = Readonly<Pick<RowBatch, 'view' | 'starts' | 'width' | 'rowCount' | 'textAt'>>;

/**
 * Shows `take` the rows that `readTable` would give, in order, a stretch at a time, which is then written over.
 * Separated text is never held whole. Another format is, until this returns.
 */
export const readInStretches = (
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  take: (stretch: Stretch) => void,
): Promise<
  Pick<Reading, 'settings' | 'notes' | 'setAside'> & { header: readonly string[]; rowCount: number }
> =>
  withFile(bytes, options, async (format, pieces, file) => {
    const storeFor = ({ length }: readonly string[]) => new BatchStore(cachedBatch(length), take);
    if (format === 'csv') {
      const { store, ...reading } = await readRows(pieces, { ...options, ...file }, storeFor);
      store.flush();
      return { ...reading, rowCount: store.rowCount };
    }
    const { table, ...reading } = await (await readerOf(format))(pieces, { ...options, ...file });
    const store = storeFor(table.header);
    for (let row = 0; row < table.rowCount; row++) store.add(rowAt(table, row));
    store.flush();
    return { ...reading, header: table.header, rowCount: table.rowCount };
  });
