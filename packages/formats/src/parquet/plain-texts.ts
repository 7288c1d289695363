import { copyBytes, viewOf } from '@emend/table/utf8';
import type { CellBytes } from '../cell-bytes';

const LENGTH_BYTES = 4;

/** The texts with these codes in Parquet's plain encoding: each after its length. */
export function plainTexts(cells: CellBytes, codes: Uint32Array): Uint8Array {
  let size = LENGTH_BYTES * codes.length;
  for (let at = 0; at < codes.length; at++) size += cells.find(codes[at]).end - cells.start;
  const plain = Buffer.allocUnsafe(size);
  const target = viewOf(plain);
  for (let at = 0, place = 0; at < codes.length; at++) {
    const { view, start, end } = cells.find(codes[at]);
    target.setInt32(place, end - start, true);
    copyBytes(view, start, target, place + LENGTH_BYTES, end - start);
    place += LENGTH_BYTES + end - start;
  }
  return plain;
}

/** The least and the greatest of such texts, of which there must be one. */
export function textBounds(texts: Uint8Array) {
  const view = viewOf(texts);
  const textAt = (at: number) => texts.subarray(at + 4, at + 4 + view.getInt32(at, true));
  let min_value = textAt(0);
  let max_value = min_value;
  for (let at = 0; at < texts.length; ) {
    const length = view.getInt32(at, true);
    if (compare(texts, at + 4, length, min_value) < 0) min_value = textAt(at);
    else if (compare(texts, at + 4, length, max_value) > 0) max_value = textAt(at);
    at += 4 + length;
  }
  // Copied, since they are kept until the end of the file.
  return { min_value: Uint8Array.from(min_value), max_value: Uint8Array.from(max_value) };
}

/** `Buffer.compare` costs more to call than this takes. */
function compare(bytes: Uint8Array, start: number, length: number, other: Uint8Array): number {
  const shared = Math.min(length, other.length);
  for (let at = 0; at < shared; at++)
    if (bytes[start + at] !== other[at]) return bytes[start + at] - other[at];
  return length - other.length;
}
