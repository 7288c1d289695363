import { type Column, columnOf, TextBytes, Texts, valueAt } from '@emend/table';
import type { SchemaTree } from 'hyparquet';
import type { ByteWriter } from 'hyparquet-writer';
import { inferColumnType, spelledType } from '../infer-column-type';
import { newColumn } from '../parquet/new-column';
import { type EncodedLeaf, writeLeaf } from '../parquet/write-leaf';
import { parquetBytes } from '../parquet/write-parquet';
import type { ColumnType } from '../reading';
import type { RowBatch } from '../row-batch';
import { ColumnPart } from './column-part';
import { plainValues } from './plain-values';

/** The schema and the values that `writeParquet` gives for the same table. Each batch is a row group. */
export async function batchesToParquet(
  header: readonly string[],
  batches: readonly RowBatch[],
): Promise<AsyncIterable<Uint8Array>> {
  const partsOf = batches.map((batch) => header.map((_, column) => new ColumnPart(batch, column)));
  const columns: { field: SchemaTree; type: ColumnType }[] = [];
  for (const [column, name] of header.entries()) {
    columns.push(
      await typed(
        name,
        partsOf.map((parts) => parts[column]),
      ),
    );
  }
  function* groupsFor(writer: ByteWriter) {
    for (const [group, { rowCount }] of batches.entries()) {
      const chunks = columns.map(({ field, type }, column) =>
        writeLeaf(writer, leafOf(partsOf[group][column], field, type), rowCount),
      );
      yield { rowCount, chunks };
    }
  }
  return parquetBytes(
    columns.map(({ field }) => field),
    groupsFor,
  );
}

async function typed(name: string, parts: readonly ColumnPart[]) {
  // Most columns of text show it at once, and the rest of them need never be strings.
  const cells = columnFrom(spelledType(columnFrom(parts.slice(0, 1))) === 'text' ? [] : parts);
  const type = await inferColumnType(name, cells);
  // The values are all spelt alike, so any one of them gives the field.
  const row = cells.codes.findIndex((_, row) => valueAt(cells, row) !== '');
  const example = { values: [row < 0 ? '' : valueAt(cells, row)], codes: Uint32Array.of(0) };
  return { type, field: newColumn(name, example, { type, isNull: () => false }, () => true).field };
}

/** To tell a type by. A value may be listed twice. */
function columnFrom(parts: readonly ColumnPart[]): Column {
  const codes = new Uint32Array(parts.reduce((rows, { batch }) => rows + batch.rowCount, 0));
  const joinedStarts = new Uint32Array(codes.length + 1);
  const texts: Buffer[] = [];
  let [row, count, length] = [0, 0, 0];
  for (const part of parts) {
    const { starts, rowCount } = part.batch;
    for (let place = 0; place < rowCount; place++) codes[row++] = count + (part.codes?.[place] ?? place);
    const cells = part.cells();
    for (let place = 0; place < cells.length; place++) {
      length += starts[cells[place] + 1] - starts[cells[place]];
      joinedStarts[++count] = length;
    }
    texts.push(part.batch.joined(cells, false));
  }
  return columnOf(
    Texts.from([new TextBytes(Buffer.concat(texts), joinedStarts.subarray(0, count + 1))]),
    codes,
  );
}

/** A blank is an empty string in a column of text, and a null in any other. */
function leafOf(part: ColumnPart, { element }: SchemaTree, type: ColumnType): EncodedLeaf {
  const { batch, codes } = part;
  const all = part.cells();
  const filled = new Int32Array(all.length);
  /** For each of `all`, its place in `filled`, or −1. */
  const places = new Int32Array(all.length);
  let count = 0;
  for (let place = 0; place < all.length; place++) {
    const isNull = type !== 'text' && batch.starts[all[place] + 1] === batch.starts[all[place]];
    places[place] = isNull ? -1 : count;
    if (!isNull) filled[count++] = all[place];
  }
  const definitionLevels = new Uint8Array(batch.rowCount);
  const indexes = new Int32Array(batch.rowCount);
  let defined = 0;
  for (let row = 0; row < batch.rowCount; row++) {
    const place = places[codes ? codes[row] : row];
    if (place < 0) continue;
    definitionLevels[row] = 1;
    indexes[defined++] = place;
  }
  const used = indexes.subarray(0, defined);
  const isCoded = codes !== undefined && count > 0 && type !== 'boolean';
  const cells = codes && !isCoded ? used.map((place) => filled[place]) : filled.subarray(0, count);
  const { bytes, bounds } = plainValues(batch, cells, type);
  return {
    path: [element],
    values: { length: cells.length, bytes },
    indexes: isCoded ? used : undefined,
    definitionLevels,
    repetitionLevels: [],
    statistics: { null_count: BigInt(batch.rowCount - defined), ...bounds },
  };
}
