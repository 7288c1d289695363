import type { ColumnChunk, ColumnMetaData, PageHeader, SchemaElement } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { snappyCompressor } from 'hysnappy';

type Levels = number[] | Uint8Array;

/** One leaf of a schema, in one row group. */
export interface Leaf {
  /** From the field down to the leaf. */
  readonly path: readonly SchemaElement[];
  /** Without nulls. With `indexes`, they are a dictionary. */
  readonly values: unknown[];
  readonly indexes?: Int32Array;
  /** One for each value or null, even where nothing is optional. */
  readonly definitionLevels: Levels;
  readonly repetitionLevels: Levels;
  readonly statistics?: ColumnMetaData['statistics'];
}

/** With its values already in the plain encoding. */
export type EncodedLeaf = Omit<Leaf, 'values'> & { readonly values: { length: number; bytes: Uint8Array } };

/** In WebAssembly, and over three times as fast as hyparquet's own. */
const snappyCompress = snappyCompressor();
const LENGTH_BYTES = 4;
const MAX_BYTES_PER_UNIT = 3;
const bitWidth = (largest: number): number => 32 - Math.clz32(largest);

/** Writes a column chunk: any dictionary, and one page of data. */
export function writeLeaf(writer: ByteWriter, leaf: Leaf | EncodedLeaf, rowCount: number): ColumnChunk {
  const { path, values, indexes, definitionLevels, repetitionLevels, statistics } = leaf;
  const element = path[path.length - 1];
  let unpackedSize = 0;
  const writePage = (
    header: Partial<PageHeader>,
    data: Uint8Array,
    levels: Uint8Array = new Uint8Array(),
  ) => {
    const [start, packed] = [writer.offset, snappyCompress(data)];
    const sizes = {
      uncompressed_page_size: levels.length + data.length,
      compressed_page_size: levels.length + packed.length,
    };
    writePageHeader(writer, { ...header, ...sizes } as Parameters<typeof writePageHeader>[1]);
    unpackedSize += writer.offset - start + sizes.uncompressed_page_size;
    writer.appendBytes(levels);
    writer.appendBytes(packed);
  };

  const start = writer.offset;
  const plain = Array.isArray(values) ? plainBytes(values, element) : values.bytes;
  if (indexes)
    writePage(
      { type: 'DICTIONARY_PAGE', dictionary_page_header: { num_values: values.length, encoding: 'PLAIN' } },
      plain,
    );
  const dataStart = writer.offset;
  const levels = new ByteWriter();
  const writeLevels = (all: Levels, counted: readonly string[]) => {
    const largest = path.filter(({ repetition_type = '' }) => counted.includes(repetition_type)).length;
    return largest > 0 ? writeRleBitPackedHybrid(levels, all, bitWidth(largest)) : 0;
  };
  const data_page_header_v2 = {
    num_values: definitionLevels.length,
    num_nulls: definitionLevels.length - (indexes ?? values).length,
    num_rows: rowCount,
    encoding: indexes ? 'RLE_DICTIONARY' : 'PLAIN',
    repetition_levels_byte_length: writeLevels(repetitionLevels, ['REPEATED']),
    definition_levels_byte_length: writeLevels(definitionLevels, ['REPEATED', 'OPTIONAL']),
    is_compressed: true,
  } as const;
  writePage(
    { type: 'DATA_PAGE_V2', data_page_header_v2 },
    indexes ? indexBytes(indexes, values.length) : plain,
    levels.getBytes(),
  );
  return {
    file_offset: BigInt(start),
    meta_data: {
      type: element.type ?? 'BYTE_ARRAY',
      encodings: indexes ? ['PLAIN', 'RLE', 'RLE_DICTIONARY'] : ['PLAIN', 'RLE'],
      path_in_schema: path.map(({ name }) => name),
      codec: 'SNAPPY',
      num_values: BigInt(definitionLevels.length),
      total_uncompressed_size: BigInt(unpackedSize),
      total_compressed_size: BigInt(writer.offset - start),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: indexes && BigInt(start),
      statistics,
    },
  };
}

function indexBytes(indexes: Int32Array, count: number): Uint8Array {
  const [page, width] = [new ByteWriter(3 * indexes.length + 16), bitWidth(Math.max(0, count - 1))];
  page.appendUint8(width);
  writeRleBitPackedHybrid(page, indexes, width);
  return page.getBytes();
}

function plainBytes(values: unknown[], { type = 'BYTE_ARRAY', type_length }: SchemaElement): Uint8Array {
  if (type === 'BYTE_ARRAY') return byteArrays(values as (string | Uint8Array)[]);
  const page = new ByteWriter(8 * values.length);
  // Hyparquet writes no INT96, which is encoded as any twelve bytes are.
  if (type === 'INT96') writePlain(page, values, 'FIXED_LEN_BYTE_ARRAY', 12);
  else writePlain(page, values, type, type_length);
  return page.getBytes();
}

/** Each after its length. Hyparquet makes an encoder and an array for every text, which takes several times as long. */
function byteArrays(values: readonly (string | Uint8Array)[]): Uint8Array {
  const bytes = Buffer.allocUnsafe(
    values.reduce((room, { length }) => room + LENGTH_BYTES + MAX_BYTES_PER_UNIT * length, 0),
  );
  let end = 0;
  for (const value of values) {
    const start = end + LENGTH_BYTES;
    if (typeof value !== 'string') bytes.set(value, start);
    const length = typeof value === 'string' ? bytes.write(value, start) : value.length;
    end = bytes.writeUInt32LE(length, end) + length;
  }
  return bytes.subarray(0, end);
}
