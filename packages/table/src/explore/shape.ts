import { visibleShapeOf } from '@emend/text';
import { BATCH, Dictionary } from '../dictionary';
import { type Column, columnOf, textsOf } from '../table';
import type { TextBytes } from '../text-bytes';
import { Texts } from '../texts';
import { BYTES_PER_UNIT, viewOf, writeUtf8 } from '../utf8';
import { inTextTurns, pointAt, sizeOf } from './text-parts';

/** A longer shape is cut, and ends in an ellipsis. */
const MAX_SYMBOLS = visibleShapeOf('9'.repeat(1000)).length - 1;
const ELLIPSIS = '…';
/** By symbol, itself if a run of them counts as one. */
const RUNS = Int8Array.from({ length: 128 }, (_, symbol) =>
  'Aa'.includes(String.fromCharCode(symbol)) ? symbol : -1,
);
const UNKNOWN = 255;
const NOT_ASCII = 254;

/** By code point, the shape of that character alone, if that is one byte. */
const symbols = new Uint8Array(0x10000).fill(UNKNOWN);

function learnSymbol(point: number): number {
  const symbol = visibleShapeOf(String.fromCodePoint(point)).charCodeAt(0);
  symbols[point] = symbol < 0x80 ? symbol : NOT_ASCII;
  return symbols[point];
}

/** Writes the bytes of `visibleShapeOf` a text, and gives the place after them. */
function writeShape(part: TextBytes, place: number, shapes: Uint8Array, start: number): number {
  const { bytes, starts } = part;
  const end = starts[place + 1];
  let next = start;
  for (let at = starts[place], run = -1; at < end; ) {
    let point = bytes[at++];
    if (point >= 0x80) {
      point = pointAt(bytes, at - 1);
      at += sizeOf(bytes[at - 1]) - 1;
    }
    let symbol = point < symbols.length ? symbols[point] : NOT_ASCII;
    if (symbol >= NOT_ASCII) {
      if (symbol === UNKNOWN) symbol = learnSymbol(point);
      if (symbol === NOT_ASCII) return writeUtf8(visibleShapeOf(part.at(place)), shapes, start);
    }
    // With no branch, as nobody can foresee where a word ends.
    shapes[next] = symbol;
    next += Number(symbol !== run);
    run = RUNS[symbol];
    if (next - start > MAX_SYMBOLS) return writeUtf8(ELLIPSIS, shapes, next - 1);
  }
  return next;
}

/** The shapes as a column with a row for each value. `known` has those of the first values. */
export async function shapesOf(texts: Texts, known?: Column): Promise<Column> {
  const knownCount = known?.codes.length ?? 0;
  const codes = new Uint32Array(texts.length);
  const dictionary = new Dictionary(true);
  const bytes = new Uint8Array(BATCH * BYTES_PER_UNIT * (MAX_SYMBOLS + 1));
  const batch = { view: viewOf(bytes), starts: new Uint32Array(BATCH + 1) };
  await inTextTurns(texts, knownCount, (part, start, end, first) => {
    for (let from = start; from < end; from += BATCH) {
      const count = Math.min(BATCH, end - from);
      for (let at = 0; at < count; at++)
        batch.starts[at + 1] = writeShape(part, from + at, bytes, batch.starts[at]);
      dictionary.encode(batch, 0, 1, codes.subarray(first + from, first + from + count));
    }
  });
  const found = Texts.from([dictionary.finish(texts.parts().every(({ isWellFormed }) => isWellFormed))]);
  if (!known) return columnOf(found, codes);
  const all = textsOf(known).copy();
  const codeOf = textsOf(known)
    .codesOf(found)
    .map((code, place) => (code < 0 ? all.add(found.at(place)) : code));
  codes.set(known.codes);
  for (let code = knownCount; code < codes.length; code++) codes[code] = codeOf[codes[code]];
  return columnOf(all, codes);
}
