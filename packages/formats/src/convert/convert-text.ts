import type { Format, Quoting } from '../choices';
import { readRows } from '../read-csv';
import { withFile } from '../read-table';
import type { Reading, ReadOptions } from '../reading';
import { BatchStore, RowBatch } from '../row-batch';
import { refuseUnnamedFields } from '../write-table';
import { batchesToCsv } from './batches-to-csv';

/** A batch becomes a row group of Parquet, so it is as large as those are. */
const CELLS = 500_000;
const BYTES = 8 * 2 ** 20;

export interface Conversion extends Pick<Reading, 'settings' | 'notes'> {
  /** Rejects as `writeTable` does. */
  write(): Promise<AsyncIterable<Uint8Array>>;
}

/**
 * What `readTable` and then `writeTable` would give, in a fraction of the time and memory, for it makes no table.
 * Nothing unless it is from separated text, and to Parquet or to CSV or TSV in double quotes.
 */
export async function convertText(
  bytes: () => AsyncIterable<Uint8Array>,
  options: Pick<ReadOptions, 'name' | 'size' | 'settings'>,
  { format: to, quoting = 'double' }: { format: Format; quoting?: Quoting },
): Promise<Conversion | undefined> {
  if (to !== 'parquet' && !((to === 'csv' || to === 'tsv') && quoting === 'double')) return undefined;
  return withFile(bytes(), options, async (format, pieces, { name }) => {
    if (format !== 'csv') return undefined;
    const batches: RowBatch[] = [];
    const { store, header, settings, notes, setAside } = await readRows(
      pieces,
      { ...options, name },
      ({ length }) => {
        const fresh = () => new RowBatch(length, Math.floor(CELLS / length), BYTES);
        return new BatchStore(fresh(), (batch) => batches.push(batch), fresh);
      },
    );
    store.flush();
    async function write() {
      const [separator, hasHeader] = [to === 'tsv' ? '\t' : ',', settings.headerLine !== 0];
      if (to !== 'parquet') return batchesToCsv(header, batches, { separator, setAside, hasHeader });
      refuseUnnamedFields(header, setAside, to);
      return (await import('./batches-to-parquet')).batchesToParquet(header, batches);
    }
    return { settings, notes, write };
  });
}
