import {
  FileError,
  type Format,
  formatOfName,
  type Original,
  type WriteTableOptions,
  writeTable,
} from '@emend/formats/lean';
import type { Table } from '@emend/table';
import { Failure } from './failure';

export interface FormatFlags {
  readonly out?: string;
  readonly to?: Format;
  quoting?: WriteTableOptions['quoting'];
  readonly outQuoting?: WriteTableOptions['quoting'];
  readonly markChanges?: boolean;
  readonly misfitsAsText?: boolean;
}

/** CSV under one of these names would be a surprise. */
const NOT_WRITTEN = /\.(xlsb?|ods|gz|zip)$/i;
const XLSM = /\.xlsm$/i;

function outputFormat({ out = '', to }: FormatFlags): Format {
  if (to === undefined && NOT_WRITTEN.test(out)) {
    throw new Failure(
      'usage',
      `Emend cannot write ${out}. End the name in .csv, .tsv, .xlsx, .jsonl, .json or .parquet, or choose a format with --to.`,
    );
  }
  return to ?? (XLSM.test(out) ? 'xlsx' : formatOfName(out)) ?? 'csv';
}

/** How the flags say that the output is to be written. */
export function writingOptions(flags: FormatFlags): WriteTableOptions {
  const { quoting, outQuoting, markChanges, misfitsAsText } = flags;
  const format = outputFormat(flags);
  const idle = [
    outQuoting && format !== 'csv' && format !== 'tsv' && '--out-quoting',
    markChanges && format !== 'xlsx' && '--mark-changes',
    misfitsAsText && format !== 'parquet' && '--misfits-as-text',
  ].find(Boolean);
  if (idle) throw new Failure('usage', `The output is ${format}, to which ${idle} does not apply.`);
  return {
    format,
    markChanges,
    isXlsm: XLSM.test(flags.out ?? ''),
    misfitsAsText,
    quoting: outQuoting ?? (quoting === 'none' ? quoting : undefined),
  };
}

/** Fails at once if the format cannot hold the table. */
export async function tableBytes(
  table: Table,
  options: WriteTableOptions,
  original?: Original,
): Promise<AsyncIterable<Uint8Array>> {
  return writeTable(table, { setAside: original?.reading.setAside, original, ...options }).catch(failToWrite);
}

export function failToWrite(error: unknown): never {
  if (!(error instanceof FileError)) throw error;
  const flag = error.misfits ? '--misfits-as-text' : error.setting === 'quoting' && '--out-quoting';
  throw new Failure('file', flag ? `${error.message} (See ${flag}.)` : error.message);
}
