import type { ColumnChunk, SchemaElement } from 'hyparquet';
import type { ByteWriter } from 'hyparquet-writer';
import { isFlat, meaningOf } from './meaning';
import { plainTexts, textBounds } from './plain-texts';
import { shred } from './shred';
import type { StoredColumn } from './stored-column';
import { type EncodedLeaf, type Leaf, writeLeaf } from './write-leaf';

const [UNSEEN, NULL] = [0, -1];
/** UTF-8 and UTF-16 put these in different orders. */
const SORTED_OTHERWISE = /[\uD800-\uFFFF]/;

/** Writes some rows of a column, as a chunk for each of its leaves. */
export function chunkWriter(writer: ByteWriter, column: StoredColumn) {
  const { field, codes, valueAt, codeCount } = column;
  const places = new Int32Array(codeCount);
  return (start: number, end: number): ColumnChunk[] => {
    const rows = codes.subarray(start, end);
    const leaves = isFlat(field)
      ? [flatLeaf(column, rows, places)]
      : shred(field, Array.from(rows, valueAt)).map(withDictionary);
    return leaves.map((leaf) => writeLeaf(writer, leaf, rows.length));
  };
}

/** Nested text may be categories, which Polars reads only from a dictionary. */
function withDictionary(leaf: Leaf): Leaf {
  if (leaf.path[leaf.path.length - 1].type !== 'BYTE_ARRAY') return leaf;
  const places = new Map<unknown, number>();
  for (const value of leaf.values) if (!places.has(value)) places.set(value, places.size);
  return {
    ...leaf,
    values: [...places.keys()],
    indexes: Int32Array.from(leaf.values, (value) => places.get(value) ?? 0),
  };
}

/**
 * Its dictionary comes from the codes: hyparquet would hash every cell to make one, in an order of its own.
 * `places` is room for each code's place in it, from 1, and is left with only the nulls marked.
 */
function flatLeaf(column: StoredColumn, rows: Uint32Array, places: Int32Array): Leaf | EncodedLeaf {
  const { field, valueAt, ranks, texts, codeCount } = column;
  const { element } = field;
  /** The dictionary, as codes, and unless they are texts as values too. */
  const entered = new Uint32Array(rows.length + (ranks?.length ?? 0));
  const dictionary: unknown[] = [];
  let count = 0;
  const enter = (code: number) => {
    const value = texts ? undefined : valueAt(code);
    if (value === null || (texts && code === codeCount - 1)) {
      places[code] = NULL;
      return;
    }
    if (!texts) dictionary.push(value);
    entered[count] = code;
    places[code] = ++count;
  };
  for (const code of ranks ?? []) if (places[code] === UNSEEN) enter(code);
  const definitionLevels = new Uint8Array(rows.length);
  const room = new Int32Array(rows.length);
  let filled = 0;
  for (let row = 0; row < rows.length; row++) {
    const code = rows[row];
    if (places[code] === UNSEEN) enter(code);
    if (places[code] === NULL) continue;
    definitionLevels[row] = 1;
    room[filled++] = places[code] - 1;
  }
  for (let place = 0; place < count; place++) places[entered[place]] = UNSEEN;
  const indexes = room.subarray(0, filled);
  const isCoded = ranks !== undefined || (element.type !== 'BOOLEAN' && count < filled / 2);
  const null_count = BigInt(rows.length - filled);
  const leaf = {
    path: [element],
    definitionLevels,
    repetitionLevels: [],
    indexes: isCoded ? indexes : undefined,
  };
  if (texts) {
    const codes = isCoded
      ? entered.subarray(0, count)
      : filled === rows.length
        ? rows
        : rows.filter((code) => places[code] !== NULL);
    const bytes = plainTexts(texts, codes);
    const statistics = { null_count, ...(count > 0 && textBounds(bytes)) };
    return { ...leaf, statistics, values: { length: codes.length, bytes } };
  }
  const statistics = { null_count, ...boundsOf(dictionary, element) };
  if (isCoded) return { ...leaf, statistics, values: dictionary };
  const values = new Array<unknown>(filled);
  for (let at = 0; at < filled; at++) values[at] = dictionary[indexes[at]];
  return { ...leaf, statistics, values };
}

/** The least and the greatest, which let a query skip a row group. Only for values that sort here as in Parquet. */
function boundsOf(values: readonly unknown[], element: SchemaElement) {
  const meaning = meaningOf(element);
  const isSigned =
    (element.type === 'INT32' || element.type === 'INT64') &&
    (meaning.kind !== 'integer' || meaning.isSigned);
  if (values.length === 0 || !(meaning.kind === 'text' || (isSigned && meaning.kind !== 'decimal')))
    return {};
  let [least, most] = [values[0], values[0]] as (number | bigint | string)[];
  for (const value of values as (typeof least | Uint8Array)[]) {
    if (typeof value === 'object') return {};
    if (value > most) most = value;
    else if (value < least) least = value;
  }
  return SORTED_OTHERWISE.test(`${least}${most}`) ? {} : { min_value: least, max_value: most };
}
