import { type Column, textsOf } from './table';
import { Texts } from './texts';

/**
 * A column as bytes, for Postgres and for memory shared between threads. In little-endian 32-bit words:
 * the format version, the number of rows, the number of values, a code for each row, and where each
 * value ends (in UTF-16 units). Then all the values, joined, as UTF-8.
 */
const FORMAT_VERSION = 1;
const HEADER_WORDS = 3;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;
const SURROGATE = /[\ud800-\udfff]/;

export function encodeColumn(column: Column): Uint8Array {
  const { codes } = column;
  const texts = textsOf(column);
  const { text: joined, ends } = texts.joined();
  // Half a surrogate pair has no UTF-8 form, and must not join up with the next value's other half.
  const text = new TextEncoder().encode(
    SURROGATE.test(joined) ? Array.from(ends, (_, code) => texts.at(code).toWellFormed()).join('') : joined,
  );
  const wordCount = HEADER_WORDS + codes.length + ends.length;
  const buffer = new ArrayBuffer(wordCount * WORD_BYTES + text.length);
  const words = new Uint32Array(buffer, 0, wordCount);
  words.set([FORMAT_VERSION, codes.length, ends.length]);
  words.set(codes, HEADER_WORDS);
  words.set(ends, HEADER_WORDS + codes.length);
  const bytes = new Uint8Array(buffer);
  bytes.set(text, wordCount * WORD_BYTES);
  return bytes;
}

/** The values are left packed, and the codes are a view on `encoded`, not a copy. */
export function decodePacked(encoded: Uint8Array): { texts: Texts; codes: Uint32Array } {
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
  return { texts: Texts.split(text, ends), codes: words(HEADER_WORDS, rowCount) };
}
