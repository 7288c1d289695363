import type { Column } from '../table';

const MAX_SHAPE_LENGTH = 40;
const PIECES = /([\p{Lu}\p{Lt}]\p{M}*)+|((?:[\p{Ll}\p{Lm}\p{Lo}]\p{M}*)+)|(\p{Nd})/gu;

/** `A` for a run of capitals, `a` for a run of other letters and `9` for each digit: "Flat 12B" is "Aa 99A". */
export function shapeOf(value: string): string {
  const shape = value.replace(PIECES, (_, _capital, letters, digit) => (digit ? '9' : letters ? 'a' : 'A'));
  return shape.length > MAX_SHAPE_LENGTH ? `${shape.slice(0, MAX_SHAPE_LENGTH).toWellFormed()}…` : shape;
}

/** The shapes as a column with a row for each value. `known` has those of the first values. */
export function shapesOf(values: readonly string[], known?: Column): Column {
  const codeOf = new Map(known?.values.map((shape, code) => [shape, code]));
  const codes = new Uint32Array(values.length);
  codes.set(known?.codes ?? []);
  for (let index = known?.codes.length ?? 0; index < values.length; index++) {
    const shape = shapeOf(values[index]);
    if (!codeOf.has(shape)) codeOf.set(shape, codeOf.size);
    codes[index] = codeOf.get(shape) as number;
  }
  return { values: [...codeOf.keys()], codes };
}
