import { type Column, lazyColumn, type Table, TextBytes, TextIndex, Texts, textsOf } from '@emend/table';

/**
 * A table as the shared memory that it lies in. What is already there is not copied. Small arrays are gathered into one
 * buffer and placed by one string, so that naming a table in a task is cheap however wide it is.
 */
export interface SharedTable {
  readonly id: number;
  readonly header: readonly string[];
  readonly rowCount: number;
  readonly buffers: readonly SharedArrayBuffer[];
  /** The JSON of a `Layout` for each column. */
  readonly layouts: string;
}

type Place = readonly [buffer: number, byteOffset: number, length: number];

interface Layout {
  /** The same in every table that has this column. */
  readonly columnId: number;
  readonly codes: Place;
  readonly parts: readonly { bytes: Place; starts: Place; index?: Place; isWellFormed: boolean }[];
}

type Numbers = Uint8Array | Uint32Array | Int32Array;

/** A larger array has a buffer to itself, which is freed with it. */
const MAX_GATHERED_BYTES = 2 ** 20;
/** By array, since tables are made of the same columns, and columns of the same texts, again and again. */
const copies = new WeakMap<Numbers, Uint8Array>();
const columnIds = new WeakMap<Column, number>();
let columnCount = 0;

function idOf(column: Column): number {
  if (!columnIds.has(column)) columnIds.set(column, columnCount++);
  return columnIds.get(column) as number;
}

function copyTogether(arrays: readonly Numbers[]): void {
  const roomFor = ({ byteLength }: Numbers) => 4 * Math.ceil(byteLength / 4);
  const buffer = new SharedArrayBuffer(arrays.reduce((size, array) => size + roomFor(array), 0));
  let at = 0;
  for (const array of arrays) {
    const copy = new Uint8Array(buffer, at, array.byteLength);
    copy.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    copies.set(array, copy);
    at += roomFor(array);
  }
}

export function shareTable({ header, rowCount, columns }: Table, id: number): SharedTable {
  const held = columns.map((column) => ({
    codes: column.codes,
    parts: textsOf(column)
      .parts()
      // Only the first part of a long dictionary stays as bytes in a thread.
      .map((part, place) => ({ part, index: column.packed && place === 0 ? part.index.words : undefined })),
  }));
  const arrays = held.flatMap(({ codes, parts }) => [
    codes,
    ...parts.flatMap(({ part, index }) => [part.bytes, part.starts, ...(index ? [index] : [])]),
  ]);
  const unshared = [...new Set(arrays)].filter(
    (array) => !(array.buffer instanceof SharedArrayBuffer || copies.has(array)),
  );
  copyTogether(unshared.filter(({ byteLength }) => byteLength <= MAX_GATHERED_BYTES));
  for (const array of unshared) if (!copies.has(array)) copyTogether([array]);

  const buffers = new Map<ArrayBufferLike, number>();
  function placeOf(array: Numbers): Place {
    const { buffer, byteOffset } = copies.get(array) ?? array;
    if (!buffers.has(buffer)) buffers.set(buffer, buffers.size);
    return [buffers.get(buffer) as number, byteOffset, array.length];
  }
  const layouts = held.map(
    ({ codes, parts }, place): Layout => ({
      columnId: idOf(columns[place]),
      codes: placeOf(codes),
      parts: parts.map(({ part: { bytes, starts, isWellFormed }, index }) => ({
        bytes: placeOf(bytes),
        starts: placeOf(starts),
        index: index && placeOf(index),
        isWellFormed,
      })),
    }),
  );
  const shared = [...buffers.keys()] as SharedArrayBuffer[];
  return { id, header, rowCount, buffers: shared, layouts: JSON.stringify(layouts) };
}

/** In a thread, by id. What it remembers of a column then serves in every table that has the column. */
const views = new Map<number, WeakRef<Column>>();

export function viewTable({ header, rowCount, buffers, layouts }: SharedTable): Table {
  for (const [id, view] of views) if (!view.deref()) views.delete(id);
  const columns = (JSON.parse(layouts) as Layout[]).map((layout) => {
    const column = views.get(layout.columnId)?.deref() ?? viewColumn(layout, buffers);
    views.set(layout.columnId, new WeakRef(column));
    return column;
  });
  return { header, rowCount, columns };
}

/** Threads cannot share strings, so each makes those of a short dictionary, when it first reads a value. */
function viewColumn({ codes, parts }: Layout, buffers: SharedTable['buffers']): Column {
  const on = ([buffer, byteOffset, length]: Place) => [buffers[buffer], byteOffset, length] as const;
  const packed = parts.map(
    ({ bytes, starts, index, isWellFormed }) =>
      new TextBytes(
        new Uint8Array(...on(bytes)),
        new Uint32Array(...on(starts)),
        isWellFormed,
        index && new TextIndex(new Int32Array(...on(index))),
      ),
  );
  return openLater(packed, new Uint32Array(...on(codes)));
}

/** Apart from `viewColumn`, so that a column does not hold on to the buffers of the others. */
function openLater(parts: readonly TextBytes[], codes: Uint32Array): Column {
  let texts: Texts | undefined;
  return lazyColumn(() => {
    texts ??= Texts.from(parts);
    return texts;
  }, codes);
}
