import type { IndexedColumn } from './dictionary';
import { Mask } from './mask';
import { measure, type Scale } from './measure';

type ValueTest =
  | { readonly kind: 'value' | 'shape'; readonly values: readonly string[] }
  | { readonly kind: 'range'; readonly scale: Scale; readonly from?: string; readonly to?: string }
  | { readonly kind: 'blank' };

function markCodes({ dictionary }: IndexedColumn, chosen: ArrayLike<number>): Uint8Array {
  const passes = new Uint8Array(dictionary.texts.length);
  for (let place = 0; place < chosen.length; place++) passes[chosen[place]] = 1;
  return passes;
}

export const rowsHolding = (column: IndexedColumn, chosen: ArrayLike<number>): Mask =>
  chosen.length === 0 ? new Mask(column.codes.length) : Mask.passing(column.codes, markCodes(column, chosen));

function between(measures: Float64Array, low: number, high: number): Uint8Array {
  const passes = new Uint8Array(measures.length);
  for (let code = 0; code < passes.length; code++) {
    passes[code] = Number(measures[code] >= low) & Number(measures[code] <= high);
  }
  return passes;
}

/** The rows whose value passes. A range includes its ends. */
export async function testValues(column: IndexedColumn, test: ValueTest): Promise<Mask> {
  const { codes, dictionary } = column;
  switch (test.kind) {
    case 'blank':
      return Mask.passing(codes, await dictionary.blanks());
    case 'value':
      return rowsHolding(column, [...(await dictionary.codesOf(test.values)).values()]);
    case 'shape':
      return rowsHolding(
        column,
        (await testValues(await dictionary.shapes(), { ...test, kind: 'value' })).rows(),
      );
    case 'range': {
      const low = test.from === undefined ? Number.NEGATIVE_INFINITY : measure(test.from, test.scale);
      const high = test.to === undefined ? Number.POSITIVE_INFINITY : measure(test.to, test.scale);
      return Mask.passing(codes, between(await dictionary.measures(test.scale), low, high));
    }
  }
}
