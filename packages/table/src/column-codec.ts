import { sharedWords } from './shared-memory';
import { type Column, textsOf } from './table';
import { TextBytes } from './text-bytes';
import { Texts } from './texts';
import { viewOf } from './utf8';

/**
 * A column as bytes, for Postgres. In little-endian 32-bit words:
 * the format version, the number of rows, the number of values, a code for each row, and where each
 * value ends (in UTF-16 units). Then all the values, joined, as UTF-8.
 */
const FORMAT_VERSION = 1;
const HEADER_WORDS = 3;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

/** The bytes of `encodeColumn`, in pieces that are mostly views on the column's own memory. */
export function encodeInPieces(column: Column): Uint8Array[] {
  const texts = textsOf(column);
  const parts = texts.parts();
  const ends = new Uint32Array(texts.length);
  let first = 0;
  for (const { bytes, starts, length } of parts) {
    const own = ends.subarray(first, first + length);
    recount(bytes, starts.subarray(1), own, 'units');
    if (first > 0) for (let place = 0; place < length; place++) own[place] += ends[first - 1];
    first += length;
  }
  const words = [Uint32Array.of(FORMAT_VERSION, column.codes.length, ends.length), column.codes, ends];
  return [
    ...words.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength)),
    ...parts.map((part) => part.wellFormed().bytes),
  ];
}

export function encodeColumn(column: Column): Uint8Array {
  const pieces = encodeInPieces(column);
  const bytes = new Uint8Array(pieces.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** The codes and a long dictionary's bytes are views on `encoded`. If that is in shared memory, threads share it. */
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
  const text = bytes.subarray(textStart);
  const starts =
    bytes.buffer instanceof SharedArrayBuffer ? sharedWords(valueCount + 1) : new Uint32Array(valueCount + 1);
  if (ends.at(-1) === text.length) starts.set(ends, 1);
  else recount(text, ends, starts.subarray(1), 'bytes');
  return { texts: Texts.from([new TextBytes(text, starts)]), codes: words(HEADER_WORDS, rowCount) };
}

/** Turns ascending places in `text` from UTF-16 units into bytes, or back. Only characters outside ASCII move them. */
function recount(text: Uint8Array, from: Uint32Array, to: Uint32Array, into: 'bytes' | 'units'): void {
  const view = viewOf(text);
  const isToBytes = into === 'bytes';
  /** Before `next`, there are `extra` more bytes than units. */
  let [next, extra] = [skipAscii(view, 0), 0];
  for (let place = 0; place < from.length; place++) {
    while (next < text.length && next < from[place] + (isToBytes ? extra : 0)) {
      const size = text[next] < 0xe0 ? 2 : text[next] < 0xf0 ? 3 : 4;
      extra += size === 2 ? 1 : 2;
      next = skipAscii(view, next + size);
    }
    to[place] = from[place] + (isToBytes ? extra : -extra);
  }
}

function skipAscii(view: DataView, from: number): number {
  const end = view.byteLength;
  let at = from;
  while (at + 4 <= end && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
  while (at < end && view.getUint8(at) < 0x80) at++;
  return at;
}
