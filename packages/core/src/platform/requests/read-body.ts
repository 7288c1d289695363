import { Refusal } from '../refusal';

/** Of a person's JSON. Room for the longest row, with every character escaped. */
export const MAX_BODY_BYTES = 8 * 1024 ** 2;

const inWords = (bytes: number) => (bytes < 1024 ** 2 ? `${bytes / 1024} KB` : `${bytes / 1024 ** 2} MB`);

/** Refuses a body that is too large unread if it says its length, and otherwise as soon as it passes the limit. */
export async function readBody({ headers, body }: Request, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const checkSize = (bytes: number) => {
    if (bytes > maxBytes) throw new Refusal('tooLarge', `A request can have at most ${inWords(maxBytes)}.`);
  };
  checkSize(Number(headers.get('content-length')));
  const chunks: Uint8Array[] = [];
  let length = 0;
  // Cancelling the stream would close the connection before the refusal is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    length += chunk.length;
    checkSize(length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
