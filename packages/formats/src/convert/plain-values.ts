// Cells in Parquet's plain encoding. Those of a typed column are known to be in a spelling that `inferColumnType`
// takes, so their digits are read with no checks, and many times as fast as `parserOf` reads a text.

import { viewOf } from '@emend/table/utf8';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { textBounds } from '../parquet/plain-texts';
import { DAY_MS } from '../parquet/time-text';
import type { ColumnType } from '../reading';
import type { RowBatch } from '../row-batch';

const [MINUS, POINT, ZERO, LETTER_T, LETTER_Z] = [...'-.0TZ'].map((character) => character.charCodeAt(0));
const WORD = 2 ** 32;
const DAY_MICROS = DAY_MS * 1000;
const DATE_LENGTH = 10;

type Bound = number | bigint | Uint8Array;
interface PlainValues {
  readonly bytes: Uint8Array;
  /** The least and the greatest. */
  readonly bounds?: { min_value: Bound; max_value: Bound };
}

export function plainValues(batch: RowBatch, cells: Int32Array, type: ColumnType): PlainValues {
  if (type === 'text') {
    const texts = batch.joined(cells, true);
    return { bytes: texts, bounds: textBounds(texts) };
  }
  const { bytes, starts } = batch;
  if (type === 'boolean') {
    const writer = new ByteWriter();
    const truths = Array.from(cells, (cell) => (bytes[starts[cell]] & ~0x20) === LETTER_T);
    writePlain(writer, truths, 'BOOLEAN', undefined);
    return { bytes: writer.getBytes() };
  }
  const size = type === 'date' ? 4 : 8;
  const plain = new Uint8Array(size * cells.length);
  const view = viewOf(plain);
  // One string to cut from is much quicker than a string made of each cell.
  const text = type === 'float' ? batch.joined(cells, false).toString('latin1') : '';
  for (let place = 0, from = 0; place < cells.length; place++) {
    const start = starts[cells[place]];
    const end = starts[cells[place] + 1];
    const at = size * place;
    if (type === 'integer' || type === 'decimal') setWhole(view, at, 0, unscaled(bytes, start, end));
    else if (type === 'date') view.setInt32(at, daysAt(bytes, start), true);
    else if (type === 'time') setWhole(view, at, 0, microsAt(bytes, start, end));
    else if (type === 'float') view.setFloat64(at, Number(text.slice(from, from + end - start)), true);
    else setMoment(view, at, daysAt(bytes, start), microsAt(bytes, start + DATE_LENGTH + 1, end));
    from += end - start;
  }
  const hasBounds = cells.length > 0 && type !== 'float' && type !== 'decimal';
  return { bytes: plain, bounds: hasBounds ? boundsOf(view, size) : undefined };
}

/** Without its point. There are at most 15 digits, which a float holds. */
function unscaled(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) if (bytes[at] >= ZERO) value = 10 * value + (bytes[at] - ZERO);
  return bytes[start] === MINUS ? -value : value;
}

const pairAt = (bytes: Uint8Array, at: number): number => 10 * (bytes[at] - ZERO) + (bytes[at + 1] - ZERO);

/** By the count of months since the year 0, the day that each starts on. 0 until it is worked out. */
const monthStarts = new Int32Array(12 * 10_000);

function daysAt(bytes: Uint8Array, at: number): number {
  const month = 1200 * pairAt(bytes, at) + 12 * pairAt(bytes, at + 2) + pairAt(bytes, at + 5) - 1;
  monthStarts[month] ||= Date.UTC(Math.floor(month / 12), month % 12) / DAY_MS;
  return monthStarts[month] + pairAt(bytes, at + 8) - 1;
}

/** Of "16:30", with any seconds, their fraction and a Z. */
function microsAt(bytes: Uint8Array, start: number, zoneEnd: number): number {
  const end = bytes[zoneEnd - 1] === LETTER_Z ? zoneEnd - 1 : zoneEnd;
  const seconds = end > start + 5 ? pairAt(bytes, start + 6) : 0;
  const micros = 1e6 * (3600 * pairAt(bytes, start) + 60 * pairAt(bytes, start + 3) + seconds);
  const hasFraction = end > start + 8 && bytes[start + 8] === POINT;
  return hasFraction ? micros + unscaled(bytes, start + 9, end) * 10 ** (start + 15 - end) : micros;
}

/** The microseconds of a far year are too many for a float, so the days are multiplied by each word of a day's. */
const setMoment = (view: DataView, at: number, days: number, micros: number): void =>
  setWhole(view, at, days * Math.floor(DAY_MICROS / WORD), days * (DAY_MICROS % WORD) + micros);

/** So many words and `rest`, in eight bytes. */
function setWhole(view: DataView, at: number, words: number, rest: number): void {
  const carried = Math.floor(rest / WORD);
  view.setUint32(at, rest - carried * WORD, true);
  view.setInt32(at + 4, words + carried, true);
}

function boundsOf(view: DataView, size: number): PlainValues['bounds'] {
  let [least, most] = [0, 0];
  for (let at = size; at < view.byteLength; at += size) {
    if (difference(view, size, at, least) < 0) least = at;
    else if (difference(view, size, at, most) > 0) most = at;
  }
  const [min_value, max_value] = [least, most].map((at) =>
    size === 4 ? view.getInt32(at, true) : view.getBigInt64(at, true),
  );
  return { min_value, max_value };
}

/** Its sign tells which of two integers is the greater. */
const difference = (view: DataView, size: number, at: number, other: number): number =>
  view.getInt32(at + size - 4, true) - view.getInt32(other + size - 4, true) ||
  view.getUint32(at, true) - view.getUint32(other, true);
