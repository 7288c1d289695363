import { decodePacked, encodeColumn } from '@emend/table';
import type { FieldReader } from './finding-list';

/** How one field of all the findings in a list is stored. */
export interface FieldCodec {
  pack(values: readonly unknown[]): Uint8Array;
  open(bytes: Uint8Array): FieldReader;
}

/** Little-endian doubles. */
export const numbers: FieldCodec = {
  pack: (values) => new Uint8Array(new Float64Array(values as number[]).buffer),
  open(bytes) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return (place) => view.getFloat64(8 * place, true);
  },
};

/** A byte each. What is left out is false. */
export const booleans: FieldCodec = {
  pack: (values) => Uint8Array.from(values, (value) => Number(value === true)),
  open: (bytes) => (place) => bytes[place] === 1,
};

/** As a column is, because thousands of cells share a reason, a pattern and a set of factors. */
function packDistinct(values: readonly unknown[], spell: (value: unknown) => string): Uint8Array {
  const texts: string[] = [];
  const codes = new Uint32Array(values.length);
  const codeOf = new Map<unknown, number>();
  values.forEach((value, place) => {
    // A list is looked up by identity first, and spelled out only the first time it is met.
    let code = codeOf.get(value);
    if (code === undefined) {
      const text = spell(value);
      code = codeOf.get(text) ?? texts.push(text) - 1;
      codeOf.set(text, code).set(value, code);
    }
    codes[place] = code;
  });
  return encodeColumn({ values: texts, codes });
}

/** Decoded on first use: the grid needs no reasons, and they are most of the bytes. */
export const texts: FieldCodec = {
  pack: (values) => packDistinct(values, String),
  open(bytes) {
    let column: ReturnType<typeof decodePacked> | undefined;
    return (place) => {
      column ??= decodePacked(bytes);
      return column.texts.at(column.codes[place]);
    };
  },
};

/** As JSON. Equal lists come back as one array. */
export const lists: FieldCodec = {
  pack: (values) => packDistinct(values, (list) => JSON.stringify(list ?? null)),
  open(bytes) {
    const textAt = texts.open(bytes);
    const parsed = new Map<unknown, unknown>();
    return (place) => {
      const text = textAt(place) as string;
      if (!parsed.has(text)) parsed.set(text, JSON.parse(text) ?? undefined);
      return parsed.get(text);
    };
  },
};
