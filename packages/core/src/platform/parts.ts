/** Large things are stored in rows of about this size, so that no query holds much in memory. */
export const PART_BYTES = 1024 ** 2;

export async function* inParts(chunks: AsyncIterable<Uint8Array>) {
  let pending: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    pending.push(chunk);
    length += chunk.length;
    if (length < PART_BYTES) continue;
    yield Buffer.concat(pending);
    [pending, length] = [[], 0];
  }
  if (length > 0) yield Buffer.concat(pending);
}
