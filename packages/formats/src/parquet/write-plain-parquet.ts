import { setImmediate } from 'node:timers/promises';
import { type Table, textsOf } from '@emend/table';

/** A row group is encoded in one go, so this bounds both memory and the time that the thread is held. */
const CELLS_PER_GROUP = 500_000;

/** Every column is text, and a blank is the empty string. Releases of version 0.1 were promised these very bytes. */
export async function* writePlainParquet({ header, columns, rowCount }: Table): AsyncGenerator<Uint8Array> {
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
  for (let start = 0; start < rowCount; start += rowGroupSize) {
    const end = Math.min(rowCount, start + rowGroupSize);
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
