import { ColumnBuilder } from '@emend/table';
import { wholeFile } from '../byte-source';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { refuseToRead, watchMemory } from '../memory';
import { cellTooLong } from '../over-limit';
import type { Reading, ReadOptions, SourceColumn } from '../reading';
import { LineList } from '../wording';
import { typeOf } from './meaning';
import { damaged, ParquetFile } from './parquet-file';
import { asStored, PARSERS, spellingOf } from './value-text';

const SIGNATURE = 'PAR1';
const ROWS_A_CHECK = 8192;
const ENCRYPTED_SIGNATURE = 'PARE';

export async function readParquet(
  bytes: AsyncIterable<Uint8Array>,
  { maxRows = Infinity, isFirstEdition, size }: ReadOptions,
): Promise<Reading> {
  const whole = await wholeFile(bytes, size);
  const [start, end] = [whole.subarray(0, 4), whole.subarray(-4)].map((part) => part.toString('latin1'));
  if (start === ENCRYPTED_SIGNATURE)
    throw new FileError('This Parquet file is encrypted. Export a plain copy.');
  if (start !== SIGNATURE) throw new FileError('This is not a Parquet file.', 'format');
  if (end !== SIGNATURE) throw damaged();
  try {
    return await readColumns(new ParquetFile(whole, isFirstEdition), maxRows);
  } catch (error) {
    if (error instanceof FileError) throw error;
    // Hyparquet throws plain errors, whatever is wrong.
    const unsupported = /^parquet (.*(?:not supported|unsupported).*)/.exec((error as Error).message)?.[1];
    throw unsupported ? new FileError(`Emend cannot read this Parquet file: ${unsupported}.`) : damaged();
  }
}

async function readColumns(file: ParquetFile, maxRows: number): Promise<Reading> {
  const header = file.fields.map(({ element }) => element.name);
  const rowCount = Math.min(maxRows, file.rowCount);
  const [nulls, nested] = [new LineList('column'), new LineList('column')];

  // A code for each cell, whatever the values are.
  refuseToRead(Uint32Array.BYTES_PER_ELEMENT * rowCount * header.length);
  const checkMemory = watchMemory();
  const columns = [];
  const sourceColumns: SourceColumn[] = [];
  for (const [column, field] of file.fields.entries()) {
    const cells = new ColumnBuilder();
    const spell = spellingOf(field);
    const emptyStrings: number[] = [];
    let hasNulls = false;
    const take = (value: unknown, row: number) => {
      const text = spell(value);
      if (text.length > LIMITS.cellLength) throw cellTooLong(`in column ${column + 1} of row ${row + 1}`);
      if (value === null) hasNulls = true;
      else if (text === '') emptyStrings.push(row);
      cells.add(text);
      if (row % ROWS_A_CHECK === 0) checkMemory((column + (row + 1) / rowCount) / header.length);
    };
    await file.readColumn(column, { relabel: asStored, parsers: PARSERS }, take, rowCount);
    if (hasNulls) nulls.add(column + 1);
    if (field.children.length > 0) nested.add(column + 1);
    columns.push(cells.build());
    sourceColumns.push({ type: typeOf(field), emptyStrings });
  }
  const notes = [
    ...nulls.note((which) => `Read null as blank in ${which}.`),
    ...nested.note((which) => `Read the lists and records in ${which} as JSON text.`),
  ];
  return {
    table: { header, columns, rowCount },
    settings: { format: 'parquet' },
    notes,
    setAside: [],
    sourceColumns,
  };
}
