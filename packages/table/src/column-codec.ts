import type { Column } from './table';

/**
 * A column as bytes, for Postgres and for memory shared between threads. In little-endian 32-bit words:
 * the format version, the number of rows, the number of values, a code for each row, and where each
 * value ends (in UTF-16 units). Then all the values, joined, as UTF-8.
 */
const FORMAT_VERSION = 1;
const HEADER_WORDS = 3;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

export function encodeColumn(
  { values, codes }: Column,
  allocate: (byteLength: number) => ArrayBufferLike = (byteLength) => new ArrayBuffer(byteLength),
): Uint8Array {
  // Half a surrogate pair has no UTF-8 form, and must not join up with the next value's other half.
  const text = new TextEncoder().encode(values.map((value) => value.toWellFormed()).join(''));
  const wordCount = HEADER_WORDS + codes.length + values.length;
  const buffer = allocate(wordCount * WORD_BYTES + text.length);
  const words = new Uint32Array(buffer, 0, wordCount);
  words.set([FORMAT_VERSION, codes.length, values.length]);
  words.set(codes, HEADER_WORDS);
  let end = 0;
  values.forEach((value, code) => {
    end += value.length;
    words[HEADER_WORDS + codes.length + code] = end;
  });
  const bytes = new Uint8Array(buffer);
  bytes.set(text, wordCount * WORD_BYTES);
  return bytes;
}

/** The codes are a view on `encoded`, not a copy. */
export function decodeColumn(encoded: Uint8Array): Column {
  // A pooled Buffer may start at any byte, and a view of words may not.
  const bytes = encoded.byteOffset % WORD_BYTES === 0 ? encoded : new Uint8Array(encoded);
  const words = (start: number, length: number) =>
    new Uint32Array(bytes.buffer, bytes.byteOffset + start * WORD_BYTES, length);
  const [version, rowCount, valueCount] = words(0, HEADER_WORDS);
  if (version !== FORMAT_VERSION) {
    throw new Error(`This column was stored in format ${version}, by a newer release of Emend`);
  }
  const ends = words(HEADER_WORDS + rowCount, valueCount);
  const textStart = (HEADER_WORDS + rowCount + valueCount) * WORD_BYTES;
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(textStart));
  const values = Array.from(ends, (end, code) => text.slice(code === 0 ? 0 : ends[code - 1], end));
  return { values, codes: words(HEADER_WORDS, rowCount) };
}
