import { setImmediate } from 'node:timers/promises';
import { byteSize, figure } from '@emend/text/words';
import {
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  type ParquetParsers,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { compressors } from 'hyparquet-compressors';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { refuseLargeTable } from '../over-limit';
import { withArrowMeanings } from './arrow-schema';

/** One column of one row group is decoded at a time, and its lists may hold many values a row. */
const MAX_VALUES_AT_ONCE = 20_000_000;

export const damaged = () =>
  new FileError('This Parquet file is damaged or cut off. Export or download it again.');

/** How hyparquet is to decode values: by which labels, and with which parsers. */
interface Decoding {
  relabel: (element: SchemaElement) => SchemaElement;
  parsers: Partial<ParquetParsers>;
}

/** A Parquet file in memory, which is within the limits. */
export class ParquetFile {
  readonly metadata: FileMetaData;
  readonly fields: readonly SchemaTree[];
  readonly rowCount: number;

  constructor(
    private readonly whole: Uint8Array,
    isFirstEdition = false,
  ) {
    const footer = parquetMetadata(whole, { geoparquet: false });
    const schema = isFirstEdition
      ? footer.schema.map((element) => ({ ...element, isFirstEdition }))
      : withArrowMeanings(footer);
    this.metadata = { ...footer, schema };
    this.fields = parquetSchema(this.metadata).children;
    refuseByMetadata(
      footer,
      this.fields.map(({ element }) => element.name),
    );
    this.rowCount = sum(footer.row_groups.map((group) => group.num_rows));
  }

  /** Hands each of a column's first `rowCount` values to `take`, in order. */
  async readColumn(
    column: number,
    { relabel, parsers }: Decoding,
    take: (value: unknown, row: number) => void,
    rowCount = this.rowCount,
  ): Promise<void> {
    const { metadata, whole } = this;
    const file = {
      byteLength: whole.length,
      slice: (from: number, to?: number) => new Uint8Array(whole.subarray(from, to)).buffer,
    };
    const schema = metadata.schema.map(relabel);
    let row = 0;
    for (const group of metadata.row_groups) {
      const end = Math.min(rowCount, row + Number(group.num_rows));
      if (end === row) continue;
      const chunks: DecodedArray[] = [];
      await parquetRead({
        file,
        metadata: { ...metadata, schema, row_groups: [group], num_rows: group.num_rows },
        columns: [this.fields[column].element.name],
        rowEnd: end - row,
        compressors: withinDeclaredSize(group),
        parsers,
        utf8: false,
        onChunk: ({ columnData }) => chunks.push(columnData),
      });
      for (const chunk of chunks)
        for (let at = 0; at < chunk.length && row < end; at++) take(chunk[at], row++);
      if (row < end) throw damaged();
      await setImmediate();
    }
  }

  /** The dictionary that a flat column's first row group starts with, if any. Arrow keeps categories there, in order. */
  dictionary(column: number): unknown[] {
    const { element } = this.fields[column];
    const [group] = this.metadata.row_groups;
    const chunk = group?.columns.find(
      ({ meta_data }) => meta_data?.path_in_schema[0] === element.name,
    )?.meta_data;
    if (!chunk) return [];
    const { buffer, byteOffset, length } = this.whole;
    const reader = {
      view: new DataView(buffer, byteOffset, length),
      offset: Number(chunk.dictionary_page_offset || chunk.data_page_offset),
    };
    const header = parquetHeader(reader);
    if (header.type !== 'DICTIONARY_PAGE') return [];
    const decoder = { ...chunk, element, compressors: withinDeclaredSize(group) } as unknown as Parameters<
      typeof readPage
    >[2];
    return Array.from(readPage(reader, header, decoder, undefined, 0).data ?? []);
  }
}

/** A few kilobytes can stand for billions of cells, so sizes are judged before anything is unpacked. */
function refuseByMetadata({ num_rows, row_groups }: FileMetaData, header: readonly string[]): void {
  if (header.length === 0) throw new FileError('This Parquet file has no columns.');
  const rows = row_groups.map((group) => group.num_rows);
  refuseLargeTable('The file', sum(rows), header.length);
  // Some writers leave the file's own count too low, and other readers go by the groups too.
  if (sum(rows) < num_rows || rows.some((count) => count < 0)) throw damaged();
  if (sum(row_groups.map(unpackedSize)) > LIMITS.unpackedParquetBytes) {
    throw new FileError(
      `Unpacked, the file is over the limit of ${byteSize(LIMITS.unpackedParquetBytes)}. Split it into smaller files.`,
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
