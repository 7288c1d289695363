import { setImmediate } from 'node:timers/promises';
import { TableBuilder } from '@emend/table';
import { figure } from '@emend/text/words';
import {
  type ColumnData,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type RowGroup,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { wholeFile } from '../byte-source';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { cellTooLong, refuseLargeTable } from '../over-limit';
import type { Reading, ReadOptions } from '../reading';
import { LineList } from '../wording';
import { asStored, PARSERS, spellingOf } from './value-text';

const SIGNATURE = 'PAR1';
const ENCRYPTED_SIGNATURE = 'PARE';
/** One column of one row group is decoded at a time, and its lists may hold many values a row. */
const MAX_VALUES_AT_ONCE = 20_000_000;

const damaged = () => new FileError('This Parquet file is damaged or cut off. Export or download it again.');

export async function readParquet(
  bytes: AsyncIterable<Uint8Array>,
  { maxRows = Infinity }: ReadOptions,
): Promise<Reading> {
  const whole = await wholeFile(bytes);
  const [start, end] = [whole.toString('latin1', 0, 4), whole.toString('latin1', whole.length - 4)];
  if (start === ENCRYPTED_SIGNATURE)
    throw new FileError('This Parquet file is encrypted. Export a plain copy.');
  if (start !== SIGNATURE) throw new FileError('This is not a Parquet file.', 'format');
  if (end !== SIGNATURE) throw damaged();
  try {
    return await readColumns(whole, maxRows);
  } catch (error) {
    if (error instanceof FileError) throw error;
    // Hyparquet throws plain errors, whatever is wrong.
    const unsupported = /^parquet (.*(?:not supported|unsupported).*)/.exec((error as Error).message)?.[1];
    throw unsupported ? new FileError(`Emend cannot read this Parquet file: ${unsupported}.`) : damaged();
  }
}

async function readColumns(whole: Buffer, maxRows: number): Promise<Reading> {
  const file = {
    byteLength: whole.length,
    slice: (from: number, to?: number) => new Uint8Array(whole.subarray(from, to)).buffer,
  };
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  const fields = parquetSchema(metadata).children;
  const header = fields.map(({ element }) => element.name);
  refuseByMetadata(metadata, header);
  const schema = metadata.schema.map(asStored);
  const rowCount = Math.min(maxRows, Number(metadata.num_rows));
  const [nulls, nested] = [new LineList('column'), new LineList('column')];

  const columns = [];
  for (const [column, field] of fields.entries()) {
    const cells = new TableBuilder([header[column]]);
    const spell = spellingOf(field);
    let hasNulls = false;
    for (const group of metadata.row_groups) {
      const wanted = Math.min(rowCount, cells.rowCount + Number(group.num_rows));
      if (wanted === cells.rowCount) continue;
      const chunks: ColumnData[] = [];
      await parquetRead({
        file,
        metadata: { ...metadata, schema, row_groups: [group], num_rows: group.num_rows },
        columns: [header[column]],
        rowEnd: wanted - cells.rowCount,
        compressors: withinDeclaredSize(group),
        parsers: PARSERS,
        utf8: false,
        onChunk: (chunk) => chunks.push(chunk),
      });
      for (const { columnData } of chunks) {
        for (let index = 0; index < columnData.length && cells.rowCount < wanted; index++) {
          const text = spell(columnData[index]);
          if (text.length > LIMITS.cellLength)
            throw cellTooLong(`in column ${column + 1} of row ${cells.rowCount + 1}`);
          hasNulls ||= columnData[index] === null;
          cells.add([text]);
        }
      }
      if (cells.rowCount < wanted) throw damaged();
      await setImmediate();
    }
    if (hasNulls) nulls.add(column + 1);
    if (field.children.length > 0) nested.add(column + 1);
    columns.push(cells.build().columns[0]);
  }
  const notes = [
    ...nulls.note((which) => `Read null as blank in ${which}.`),
    ...nested.note((which) => `Read the lists and records in ${which} as JSON text.`),
  ];
  return { table: { header, columns, rowCount }, settings: { format: 'parquet' }, notes, setAside: [] };
}

/** A few kilobytes can stand for billions of cells, so sizes are judged before anything is unpacked. */
function refuseByMetadata({ num_rows, row_groups }: FileMetaData, header: readonly string[]): void {
  if (header.length === 0) throw new FileError('This Parquet file has no columns.');
  refuseLargeTable('The file', Number(num_rows), header.length);
  if (sum(row_groups.map((group) => group.num_rows)) !== Number(num_rows)) throw damaged();
  if (sum(row_groups.map(unpackedSize)) > LIMITS.unpackedParquetBytes) {
    throw new FileError(
      `Unpacked, the file is over the limit of ${figure(LIMITS.unpackedParquetBytes / 2 ** 20)} MB. Split it into smaller files.`,
    );
  }
  const chunks = row_groups.flatMap(({ columns }) => columns);
  if (chunks.some(({ meta_data }) => Number(meta_data?.num_values) > MAX_VALUES_AT_ONCE)) {
    throw new FileError(
      `A column's lists are over the limit of ${figure(MAX_VALUES_AT_ONCE)} values in one row group. Save the file with smaller row groups.`,
    );
  }
  // Hyparquet finds a column by name, and would read the first of the two twice.
  const repeated = header.findIndex((name, column) => header.indexOf(name) < column);
  if (repeated >= 0) {
    throw new FileError(
      `Columns ${header.indexOf(header[repeated]) + 1} and ${repeated + 1} have the same name. Rename one.`,
    );
  }
}

/** A page says for itself how large it is, which is only believed as far as its row group agrees. */
function withinDeclaredSize(group: RowGroup): Compressors {
  let left = unpackedSize(group);
  const guarded = Object.entries(compressors).map(([codec, unpack]) => [
    codec,
    (input: Uint8Array, length: number) => {
      left -= length;
      if (left < 0) throw damaged();
      return unpack(input, length);
    },
  ]);
  return Object.fromEntries(guarded);
}

const unpackedSize = ({ columns }: RowGroup): number =>
  sum(columns.map(({ meta_data }) => meta_data?.total_uncompressed_size ?? 0));

const sum = (numbers: readonly (number | bigint)[]): number =>
  numbers.reduce<number>((total, each) => total + Number(each), 0);
