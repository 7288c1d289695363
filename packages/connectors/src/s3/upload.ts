import { CONNECT_MS } from '../limits';
import type { NewFile, Written } from '../types';
import { type Bucket, taken } from './bucket';

/** S3 wants at least 5 MiB in each part but the last, and some stores want all of those the same size. */
const PART_BYTES = 8 * 2 ** 20;
const STAMP = 'x-amz-meta-emend-stamp';

/** The file appears whole, or not at all. */
export async function upload(
  bucket: Bucket,
  key: string,
  { stamp, bytes, replace }: NewFile,
): Promise<Written> {
  const stamped = { [STAMP]: encodeURIComponent(stamp) };
  const existing = (await bucket.ask({ method: 'HEAD', key })).destroy();
  if (existing.statusCode === 200) {
    if (existing.headers[STAMP] === stamped[STAMP]) return { status: 'already', asText: [] };
    if (!replace) throw taken();
  }
  // For a file that someone else makes meanwhile.
  const ifNew: Record<string, string> = replace ? {} : { 'if-none-match': '*' };

  const parts = inParts(bytes);
  try {
    const { value: first = Buffer.alloc(0) } = await parts.next();
    if (first.length < PART_BYTES) {
      (await bucket.call({ method: 'PUT', key, body: first, headers: { ...stamped, ...ifNew } })).destroy();
      return { status: 'written', asText: [] };
    }
    const start = { method: 'POST', key, query: { uploads: '' }, headers: stamped };
    const [uploadId] = (await bucket.callForXml(start, 'InitiateMultipartUploadResult'))('UploadId');
    try {
      let list = '';
      for (
        let body: Buffer | undefined = first, number = 1;
        body;
        body = (await parts.next()).value, number++
      ) {
        const query = { partNumber: `${number}`, uploadId };
        const { headers } = (await bucket.call({ method: 'PUT', key, query, body })).destroy();
        list += `<Part><PartNumber>${number}</PartNumber><ETag>${headers.etag}</ETag></Part>`;
      }
      const body = `<CompleteMultipartUpload>${list}</CompleteMultipartUpload>`;
      const finish = { method: 'POST', key, query: { uploadId }, body, headers: ifNew };
      await bucket.callForXml(finish, 'CompleteMultipartUploadResult');
      return { status: 'written', asText: [] };
    } catch (error) {
      // The parts would be kept, and charged for. If this fails too, the first error says more.
      const discard = { method: 'DELETE', key, query: { uploadId }, signal: AbortSignal.timeout(CONNECT_MS) };
      await bucket.ask(discard).then(
        (response) => response.destroy(),
        () => {},
      );
      throw error;
    }
  } finally {
    await parts.return(undefined);
  }
}

async function* inParts(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer, undefined> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    held.push(chunk);
    size += chunk.length;
    if (size < PART_BYTES) continue;
    let all = Buffer.concat(held);
    for (; all.length >= PART_BYTES; all = all.subarray(PART_BYTES)) yield all.subarray(0, PART_BYTES);
    [held, size] = [[all], all.length];
  }
  if (size > 0) yield Buffer.concat(held);
}
