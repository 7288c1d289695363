import type { Column } from '../table';
import type { Texts } from '../texts';
import { inTurns } from './in-turns';

const MAX_SHAPE_LENGTH = 40;
const [CAPITAL, LETTER, DIGIT] = ['A', 'a', '9'].map((symbol) => symbol.charCodeAt(0));
const [OTHER, MARK] = [1, 2];
const KINDS = [
  [CAPITAL, /[\p{Lu}\p{Lt}]/u],
  [LETTER, /[\p{Ll}\p{Lm}\p{Lo}]/u],
  [DIGIT, /\p{Nd}/u],
  [MARK, /\p{M}/u],
] as const;

/** By code point, and 0 until it is first met. */
const kinds = new Uint8Array(0x110000);

function learnKind(point: number): number {
  kinds[point] = KINDS.find(([, pattern]) => pattern.test(String.fromCodePoint(point)))?.[0] ?? OTHER;
  return kinds[point];
}

/** `A` for a run of capitals, `a` for a run of other letters and `9` for each digit: "Flat 12B" is "Aa 99A". */
export function shapeOf(value: string): string {
  const symbols: number[] = [];
  for (let at = 0, run = 0; at < value.length && symbols.length <= MAX_SHAPE_LENGTH; at++) {
    const point = value.codePointAt(at) as number;
    if (point > 0xffff) at++;
    const kind = kinds[point] || learnKind(point);
    if (kind === run || (kind === MARK && run !== 0)) continue;
    run = kind === CAPITAL || kind === LETTER ? kind : 0;
    symbols.push(kind === OTHER || kind === MARK ? point : kind);
  }
  const shape = String.fromCodePoint(...symbols);
  return shape.length > MAX_SHAPE_LENGTH ? `${shape.slice(0, MAX_SHAPE_LENGTH).toWellFormed()}…` : shape;
}

/** The shapes as a column with a row for each value. `known` has those of the first values. */
export async function shapesOf(texts: Texts, known?: Column): Promise<Column> {
  const codeOf = new Map(known?.values.map((shape, code) => [shape, code]));
  const codes = new Uint32Array(texts.length);
  codes.set(known?.codes ?? []);
  await inTurns(known?.codes.length ?? 0, texts.length, (start, end) => {
    for (let index = start; index < end; index++) {
      const shape = shapeOf(texts.at(index));
      const code = codeOf.get(shape) ?? codeOf.size;
      if (code === codeOf.size) codeOf.set(shape, code);
      codes[index] = code;
    }
  });
  return { values: [...codeOf.keys()], codes };
}
