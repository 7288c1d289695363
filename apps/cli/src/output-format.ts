import { FileError, type Format, formatOfName, type SetAsideRow, writeTable } from '@emend/formats/lean';
import type { Table } from '@emend/table';
import { Failure } from './failure';

export interface FormatFlags {
  readonly out?: string;
  readonly to?: Format;
}

/** CSV under one of these names would be a surprise. */
const NOT_WRITTEN = /\.(xls[bm]?|ods|gz|zip)$/i;

export function outputFormat({ out = '', to }: FormatFlags): Format {
  if (to === undefined && NOT_WRITTEN.test(out)) {
    throw new Failure(
      'usage',
      `Emend cannot write ${out}. End the name in .csv, .tsv, .xlsx, .jsonl, .json or .parquet, or choose a format with --to.`,
    );
  }
  return to ?? formatOfName(out) ?? 'csv';
}

/** Fails at once if the format cannot hold the table. No work is done until the bytes are read. */
export async function tableBytes(
  table: Table,
  format: Format,
  setAside?: SetAsideRow[],
): Promise<AsyncIterable<Uint8Array>> {
  try {
    return await writeTable(table, { format, setAside });
  } catch (error) {
    throw error instanceof FileError ? new Failure('file', error.message) : error;
  }
}
