import { sharedWords } from './shared-memory';
import { type Column, textsOf } from './table';
import { TextBytes } from './text-bytes';
import { Texts } from './texts';
import { viewOf } from './utf8';

/**
 * A column as bytes, for Postgres. In little-endian 32-bit words: the format version, the number of rows, the number of
 * values, a code for each row, a 0, and where each value ends, in bytes. Then all the values, joined, as UTF-8. Format 1
 * lacks the 0, and counts the ends in UTF-16 units.
 */
const FORMAT_VERSION = 2;
const HEADER_WORDS = 3;
const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

/** The bytes of `encodeColumn`, in pieces that are mostly views on the column's own memory. */
export function encodeInPieces(column: Column): Uint8Array[] {
  const texts = textsOf(column);
  const parts = texts.parts();
  const [{ starts, length }, added] = parts;
  const words = [Uint32Array.of(FORMAT_VERSION, column.codes.length, texts.length), column.codes, starts];
  if (added) words.push(added.starts.subarray(1).map((end) => starts[length] + end));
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
  if (version > FORMAT_VERSION) {
    throw new Error(`This column was stored in format ${version}, by a newer release of Emend`);
  }
  const places = words(HEADER_WORDS + rowCount, version === 1 ? valueCount : valueCount + 1);
  const text = bytes.subarray((HEADER_WORDS + rowCount + places.length) * WORD_BYTES);
  const starts = version === 1 ? startsInBytes(text, places) : places;
  return { texts: Texts.from([new TextBytes(text, starts)]), codes: words(HEADER_WORDS, rowCount) };
}

/** Gives those bytes of an encoded column, end to end, in memory that starts on a word. */
export type SpanReader = (spans: readonly { start: number; length: number }[]) => Promise<Uint8Array>;

/** A few rows' values, from just the bytes that they need. Past the last row they are empty. Undefined for another format. */
export async function decodeCells(read: SpanReader, rows: readonly number[]): Promise<string[] | undefined> {
  async function words(places: readonly number[], count: number) {
    const bytes = await read(
      places.map((place) => ({ start: place * WORD_BYTES, length: count * WORD_BYTES })),
    );
    return new Uint32Array(bytes.buffer, bytes.byteOffset, places.length * count);
  }
  const [version, rowCount, valueCount] = await words([0], HEADER_WORDS);
  if (version !== FORMAT_VERSION) return undefined;
  const stored = rows.filter((row) => row < rowCount);
  const codes = await words(
    stored.map((row) => HEADER_WORDS + row),
    1,
  );
  const bounds = await words(
    Array.from(codes, (code) => HEADER_WORDS + rowCount + code),
    2,
  );
  const textStart = (HEADER_WORDS + rowCount + valueCount + 1) * WORD_BYTES;
  const spans = stored.map((_, at) => ({
    start: textStart + bounds[2 * at],
    length: bounds[2 * at + 1] - bounds[2 * at],
  }));
  const starts = new Uint32Array(spans.length + 1);
  for (const [at, { length }] of spans.entries()) starts[at + 1] = starts[at] + length;
  const texts = new TextBytes(await read(spans), starts);
  let next = 0;
  return rows.map((row) => (row < rowCount ? texts.at(next++) : ''));
}

/** From the ends of format 1. Only characters outside ASCII move them. */
function startsInBytes(text: Uint8Array, ends: Uint32Array): Uint32Array {
  const starts =
    text.buffer instanceof SharedArrayBuffer
      ? sharedWords(ends.length + 1)
      : new Uint32Array(ends.length + 1);
  const view = viewOf(text);
  /** Before `next`, there are `extra` more bytes than units. */
  let [next, extra] = [skipAscii(view, 0), 0];
  for (let place = 0; place < ends.length; place++) {
    while (next < text.length && next < ends[place] + extra) {
      const size = text[next] < 0xe0 ? 2 : text[next] < 0xf0 ? 3 : 4;
      extra += size === 2 ? 1 : 2;
      next = skipAscii(view, next + size);
    }
    starts[place + 1] = ends[place] + extra;
  }
  return starts;
}

function skipAscii(view: DataView, from: number): number {
  const end = view.byteLength;
  let at = from;
  while (at + 4 <= end && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
  while (at < end && view.getUint8(at) < 0x80) at++;
  return at;
}
