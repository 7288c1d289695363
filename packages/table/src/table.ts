import { sizesOf } from './row-groups';
import { MAX_LOOSE, Texts } from './texts';

/** A column as a dictionary of distinct strings and one code a row. Values are text, exactly as read. */
export interface Column {
  readonly values: readonly string[];
  readonly codes: Uint32Array;
  /** Where it has these, `values` are unpacked from them on first use. Read them through `textsOf`. */
  readonly packed?: Texts;
}

/** `packed` is not enumerable, so that a copy with other values cannot carry it along. */
export function lazyColumn(texts: () => Texts, codes: Uint32Array): Column {
  const column = {
    codes,
    get values() {
      return texts().toArray();
    },
  };
  return Object.defineProperty(column, 'packed', { get: texts });
}

export const columnOf = (texts: Texts, codes: Uint32Array): Column =>
  texts.length > MAX_LOOSE ? lazyColumn(() => texts, codes) : { values: texts.toArray(), codes };

/** So that what they work out, such as their bytes, is kept. */
const looseTexts = new WeakMap<readonly string[], Texts>();

/** A column's values, for code that need not have them all as strings at once. */
export function textsOf(column: Column): Texts {
  const known = column.packed ?? looseTexts.get(column.values);
  if (known) return known;
  const texts = new Texts(column.values);
  looseTexts.set(column.values, texts);
  return texts;
}

/** Headers may be empty or repeated, so a column is known by its position. */
export interface Table {
  readonly header: readonly string[];
  readonly columns: readonly Column[];
  readonly rowCount: number;
}

export interface CellWrite {
  readonly row: number;
  readonly value: string;
}

/** Empty, or nothing but white space. */
export const isBlank = (value: string): boolean => value.trim() === '';

export const valueAt = (column: Column, row: number): string =>
  column.packed?.at(column.codes[row]) ?? column.values[column.codes[row]];

export const rowAt = (table: Table, row: number): string[] =>
  table.columns.map((column) => valueAt(column, row));

/** How many rows hold each code. */
export const countCodes = (column: Column): Uint32Array =>
  sizesOf({ of: column.codes, count: textsOf(column).length });

/** Up to this many, searching the dictionary for each is quicker than hashing all of it. */
const FEW_VALUES = 4;

/** A copy with the writes applied in order. Existing codes keep their meaning, even if no row uses them. */
export function withWrites(column: Column, writes: readonly CellWrite[]): Column {
  if (writes.length === 0) return column;
  const before = textsOf(column);
  const texts = before.copy();
  const codeOf = new Map(writes.map(({ value }) => [value, -1]));
  for (const value of codeOf.keys())
    codeOf.set(value, codeOf.size <= FEW_VALUES ? before.indexOf(value) : before.codeOf(value));
  const codes = column.codes.slice();
  for (const { row, value } of writes) {
    let code = codeOf.get(value) ?? -1;
    if (code < 0) {
      code = texts.add(value);
      codeOf.set(value, code);
    }
    codes[row] = code;
  }
  return column.packed ? columnOf(texts, codes) : { values: texts.toArray(), codes };
}

/** Just these rows, in this order, and just the values that they hold. */
export function keepRows(column: Column, rows: ArrayLike<number>): Column {
  const [texts, codes] = [textsOf(column), column.codes];
  const kept = new Uint32Array(Math.min(rows.length, texts.length));
  let count = 0;
  const keptCodes = new Uint32Array(rows.length);
  const newCodes = new Int32Array(texts.length).fill(-1);
  for (let place = 0; place < rows.length; place++) {
    const code = codes[rows[place]];
    if (newCodes[code] < 0) {
      kept[count] = code;
      newCodes[code] = count++;
    }
    keptCodes[place] = newCodes[code];
  }
  return columnOf(texts.pick(kept.subarray(0, count)), keptCodes);
}

/** Of a mask with a 0 or a 1 for each row. */
export function countRows(mask: Uint8Array): number {
  let count = 0;
  for (let row = 0; row < mask.length; row++) count += mask[row];
  return count;
}

/** A byte a row, up to the last of these ascending rows: 1 for each of them. Far smaller than a set of many. */
export function maskOfRows(rows: Uint32Array): Uint8Array {
  const mask = new Uint8Array((rows.at(-1) ?? -1) + 1);
  for (let place = 0; place < rows.length; place++) mask[rows[place]] = 1;
  return mask;
}

/** The rows whose mark is not 0, ascending. */
export function markedRows(mask: Uint8Array | Uint32Array): Uint32Array {
  const rows = new Uint32Array(mask.length);
  let count = 0;
  for (let row = 0; row < mask.length; row++) if (mask[row]) rows[count++] = row;
  return rows.slice(0, count);
}
