import { visibleShapeOf } from '@emend/text';
import type { Column } from '../table';
import type { Texts } from '../texts';
import { inTurns } from './in-turns';

/** The shapes as a column with a row for each value. `known` has those of the first values. */
export async function shapesOf(texts: Texts, known?: Column): Promise<Column> {
  const codeOf = new Map(known?.values.map((shape, code) => [shape, code]));
  const codes = new Uint32Array(texts.length);
  codes.set(known?.codes ?? []);
  await inTurns(known?.codes.length ?? 0, texts.length, (start, end) => {
    for (let index = start; index < end; index++) {
      const shape = visibleShapeOf(texts.at(index));
      const code = codeOf.get(shape) ?? codeOf.size;
      if (code === codeOf.size) codeOf.set(shape, code);
      codes[index] = code;
    }
  });
  return { values: [...codeOf.keys()], codes };
}
