import { setImmediate } from 'node:timers/promises';
import { type Table, textsOf } from '@emend/table';
import { CELLS_PER_GROUP, rowGroups } from './row-groups';

/** More than any file of version 0.1 could hold, and less than the writer can. */
const BYTES_PER_GROUP = 2 ** 30;

/** Every column is text, and a blank is the empty string. Releases of version 0.1 were promised these very bytes. */
export async function* writePlainParquet(table: Table): AsyncGenerator<Uint8Array> {
  const { header, columns } = table;
  const { ByteWriter, ParquetWriter } = await import('hyparquet-writer');
  const writer = new ByteWriter();
  const fields = header.map(
    (name) => ({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'REQUIRED' }) as const,
  );
  const file = new ParquetWriter({
    writer,
    schema: [{ name: 'root', num_children: fields.length }, ...fields],
  });
  // The writer counts its place in the file apart from its place in the buffer, so the buffer can be emptied.
  const drain = () => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  const texts = columns.map(textsOf);
  const rowGroupSize = Math.ceil(CELLS_PER_GROUP / columns.length);
  for (const [start, end] of rowGroups(table, BYTES_PER_GROUP)) {
    const columnData = columns.map(({ codes }, column) => ({
      name: header[column],
      data: Array.from(codes.subarray(start, end), (code) => texts[column].at(code)),
    }));
    await file.write({ columnData, rowGroupSize });
    yield drain();
    await setImmediate();
  }
  await file.finish();
  yield drain();
}
