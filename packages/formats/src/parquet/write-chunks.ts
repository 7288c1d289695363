import type { ColumnChunk, SchemaElement } from 'hyparquet';
import type { ByteWriter } from 'hyparquet-writer';
import { writeDataPageV2 } from 'hyparquet-writer/src/datapage.js';
import { writeDictionaryPage } from 'hyparquet-writer/src/dictionary.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { isFlat, meaningOf } from './meaning';
import { type Leaf, shred } from './shred';
import type { StoredColumn } from './stored-column';

export const ROOT = { name: 'root' };
const [UNSEEN, NULL] = [0, -1];

const asBytes = (value: unknown) => (typeof value === 'string' ? Buffer.from(value) : value);

/**
 * Writes some rows of a column, as a chunk for each of its leaves. A flat column's dictionary comes from its codes:
 * hyparquet would hash every cell to make one, in an order of its own.
 */
export function chunkWriter(
  writer: ByteWriter,
  { field, codes, valueAt, codeCount, ranks = [] }: StoredColumn,
) {
  const { element } = field;
  /** For each code, its place in the dictionary, from 1. */
  const places = new Int32Array(codeCount);
  return (start: number, end: number): ColumnChunk[] => {
    const rows = codes.subarray(start, end);
    if (!isFlat(field)) {
      return shred(field, Array.from(rows, valueAt)).map((leaf) =>
        writeLeaf(writer, { ...leaf, values: leaf.values.map(asBytes) }),
      );
    }
    const dictionary: unknown[] = [];
    const placeOf = (code: number) => {
      if (places[code] === UNSEEN) {
        const value = valueAt(code);
        places[code] = value === null ? NULL : dictionary.push(asBytes(value));
      }
      return places[code] === NULL ? null : places[code] - 1;
    };
    for (const code of ranks) placeOf(code);
    const indexes = new Array<number | null>(rows.length);
    for (let row = 0; row < rows.length; row++) indexes[row] = placeOf(rows[row]);
    places.fill(UNSEEN);

    const isCoded =
      ranks.length > 0 ||
      (element.type !== 'BOOLEAN' && dictionary.length > 0 && dictionary.length <= rows.length / 2);
    const leaf = {
      path: [element],
      values: isCoded ? indexes : indexes.map((index) => (index === null ? null : dictionary[index])),
      definitionLevels:
        element.repetition_type === 'OPTIONAL' ? indexes.map((index) => Number(index !== null)) : [],
      repetitionLevels: [],
    };
    const statistics = {
      null_count: BigInt(leaf.definitionLevels.reduce((nulls, level) => nulls + 1 - level, 0)),
      ...boundsOf(dictionary, element),
    };
    return [writeLeaf(writer, leaf, isCoded ? dictionary : undefined, statistics)];
  };
}

/** The least and the greatest, which let a query skip a row group. Only for values that sort as they are stored. */
function boundsOf(values: readonly unknown[], element: SchemaElement) {
  const meaning = meaningOf(element);
  const isNumber = element.type === 'INT32' || element.type === 'INT64';
  const isSorted =
    meaning.kind === 'text' ||
    (isNumber && meaning.kind !== 'decimal' && !(meaning.kind === 'integer' && !meaning.isSigned));
  if (!isSorted || values.length === 0) return {};
  const isLess = (a: unknown, b: unknown) =>
    isNumber ? (a as number) < (b as number) : Buffer.compare(a as Uint8Array, b as Uint8Array) < 0;
  return {
    min_value: values.reduce((least, value) => (isLess(value, least) ? value : least)) as number | Uint8Array,
    max_value: values.reduce((most, value) => (isLess(most, value) ? value : most)) as number | Uint8Array,
  };
}

type Statistics = NonNullable<ColumnChunk['meta_data']>['statistics'];

function writeLeaf(
  writer: ByteWriter,
  { path, ...levels }: Leaf,
  dictionary?: unknown[],
  statistics?: Statistics,
): ColumnChunk {
  const { name, type = 'BYTE_ARRAY', type_length } = path[path.length - 1];
  const column = {
    columnName: name,
    // Hyparquet writes no INT96, which is encoded as any twelve bytes are.
    element:
      type === 'INT96'
        ? { name, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 }
        : { name, type, type_length },
    schemaPath: [ROOT, ...path],
    codec: 'SNAPPY',
    compressors: { SNAPPY: snappyCompress },
  } as Parameters<typeof writeDictionaryPage>[1];
  const start = writer.offset;
  const dictionarySize = dictionary ? writeDictionaryPage(writer, column, dictionary) : 0;
  const dataStart = writer.offset;
  const encoding = dictionary ? 'RLE_DICTIONARY' : 'PLAIN';
  const maxDefinitionLevel = path.filter(({ repetition_type }) => repetition_type !== 'REQUIRED').length;
  const dataSize = writeDataPageV2({ writer, column, encoding, pageData: { ...levels, maxDefinitionLevel } });
  return {
    file_offset: BigInt(start),
    meta_data: {
      type,
      encodings: dictionary ? ['PLAIN', 'RLE', encoding] : ['PLAIN', 'RLE'],
      path_in_schema: path.map((element) => element.name),
      codec: 'SNAPPY',
      num_values: BigInt(levels.values.length),
      total_uncompressed_size: BigInt(dictionarySize + dataSize),
      total_compressed_size: BigInt(writer.offset - start),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: dictionary && BigInt(start),
      statistics,
    },
  };
}
