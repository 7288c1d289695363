import { setImmediate } from 'node:timers/promises';
import type { Table } from '@emend/table';
import type { ColumnChunk, KeyValue, RowGroup, SchemaElement, SchemaTree } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { wholeFile } from '../byte-source';
import { type TypedColumn, typedColumns } from '../column-types';
import { NOWHERE, type Original, originalColumn, unchangedIn } from '../original';
import type { WriteTableOptions } from '../write-options';
import { newColumn, textColumn } from './new-column';
import { refuseMisfits } from './refuse-misfits';
import { rowGroups } from './row-groups';
import type { StoredColumn } from './stored-column';
import { chunkWriter } from './write-chunks';

const BYTES_PER_GROUP = 32 * 2 ** 20;
const SIGNATURE = Buffer.from('PAR1');

/** A Parquet original gives the schema and the metadata. Any other gives each column's type. */
export async function writeParquet(
  table: Table,
  { original, misfitsAsText }: WriteTableOptions,
): Promise<AsyncIterable<Uint8Array>> {
  const source =
    original?.reading.settings.format === 'parquet' ? await openOriginal(table, original) : undefined;
  const columns = [];
  const kept = [];
  for (const [column, typed] of (await typedColumns(table, original)).entries()) {
    const [name, cells] = [table.header[column], table.columns[column]];
    const stored = source
      ? await source.column(column, typed)
      : original && newColumn(name, cells, typed, unchangedIn(table, original, column));
    const isText = !stored || (stored.hasMisfits && misfitsAsText);
    columns.push(isText ? textColumn(name, cells, typed.isNull) : stored);
    kept.push({
      name,
      was: isText ? undefined : original?.reading.table.header[originalColumn(original, column)],
    });
    await setImmediate();
  }
  refuseMisfits(table, columns);
  return encode(columns, table, source?.metadata(kept));
}

/** What reads Parquet is slow to load, and no other original needs it. */
async function openOriginal(table: Table, original: Original) {
  const [{ ParquetFile }, { keptColumn }, { keptMetadata }] = await Promise.all([
    import('./parquet-file'),
    import('./kept-column'),
    import('./kept-metadata'),
  ]);
  const file = new ParquetFile(await wholeFile(await original.open()), !original.reading.settings.edition);
  return {
    column: (column: number, typed: TypedColumn) =>
      originalColumn(original, column) === NOWHERE
        ? undefined
        : keptColumn(table, column, original, file, typed),
    metadata: (kept: Parameters<typeof keptMetadata>[1]) =>
      keptMetadata(file.metadata, kept, original.mayKeepRest),
  };
}

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [
  withOldIntegerLabel(element),
  ...children.flatMap(elementsOf),
];

/** Hyparquet writes the newer label with a width of the wrong type, which Arrow refuses. The older one says the same. */
function withOldIntegerLabel(element: SchemaElement): SchemaElement {
  const { logical_type: label } = element;
  if (label?.type !== 'INTEGER') return element;
  const converted_type =
    `${label.isSigned ? 'INT' : 'UINT'}_${label.bitWidth}` as SchemaElement['converted_type'];
  return { ...element, logical_type: undefined, converted_type };
}

function encode(columns: readonly StoredColumn[], table: Table, metadata?: KeyValue[]) {
  function* groupsFor(writer: ByteWriter) {
    const writers = columns.map((column) => chunkWriter(writer, column));
    for (const [start, end] of rowGroups(table, BYTES_PER_GROUP))
      yield { rowCount: end - start, chunks: writers.flatMap((write) => write(start, end)) };
  }
  return parquetBytes(
    columns.map(({ field }) => field),
    groupsFor,
    metadata,
  );
}

/** A whole file. `groupsFor` writes each row group as it is asked for. */
export async function* parquetBytes(
  fields: readonly SchemaTree[],
  groupsFor: (writer: ByteWriter) => Iterable<{ rowCount: number; chunks: ColumnChunk[] }>,
  metadata?: KeyValue[],
): AsyncGenerator<Uint8Array> {
  const writer = new ByteWriter();
  // The writer counts its place in the file apart from its place in the buffer, so the buffer can be emptied.
  const drain = () => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  writer.appendBytes(SIGNATURE);
  const groups: RowGroup[] = [];
  for (const { rowCount, chunks } of groupsFor(writer)) {
    const size = chunks.reduce(
      (total, { meta_data }) => total + (meta_data?.total_uncompressed_size ?? 0n),
      0n,
    );
    groups.push({ columns: chunks, num_rows: BigInt(rowCount), total_byte_size: size });
    yield drain();
    await setImmediate();
  }
  writeMetadata(writer, {
    version: 2,
    created_by: 'Emend',
    schema: [{ name: 'root', num_children: fields.length }, ...fields.flatMap(elementsOf)],
    num_rows: groups.reduce((total, { num_rows }) => total + num_rows, 0n),
    row_groups: groups,
    key_value_metadata: metadata?.length ? metadata : undefined,
  } as Parameters<typeof writeMetadata>[1]);
  writer.appendBytes(SIGNATURE);
  yield drain();
}
