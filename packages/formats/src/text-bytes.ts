import { setImmediate } from 'node:timers/promises';

const CHUNK_LENGTH = 64 * 1024;

/** Texts as bytes, in chunks. Text from memory never waits for I/O, so other work gets a turn after each. */
export async function* asBytes(
  texts: Iterable<string>,
  encode = (text: string): Uint8Array => Buffer.from(text),
): AsyncGenerator<Uint8Array> {
  let chunk = '';
  for (const text of texts) {
    chunk += text;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield encode(chunk);
    chunk = '';
    await setImmediate();
  }
  if (chunk !== '') yield encode(chunk);
}
