import { Readable } from 'node:stream';
import { type Context, storeUpload, useCases } from '@emend/core';
import { LIMITS, writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';

/** The generated orders go in the same way as anyone's file. */
export async function importSample(context: Context, _input: Record<string, never>) {
  const bytes = Readable.from(writeCsv(generateSample().dirty), { objectMode: false });
  const { uploadId } = await storeUpload(context, {
    name: 'sample-orders.csv',
    bytes,
    maxBytes: LIMITS.bytes,
  });
  return useCases.startImport(context, { uploadId, name: 'Sample orders', settings: {} });
}
