import type { IndexedColumn } from './dictionary';
import { rowsListing } from './items';
import { Mask } from './mask';
import { measure, plainRuler, type Ruler, type Scale } from './measure';

type ValueTest =
  | { readonly kind: 'value' | 'shape'; readonly values: readonly string[]; readonly separator?: string }
  | { readonly kind: 'range'; readonly scale: Scale; readonly from?: string; readonly to?: string }
  | { readonly kind: 'blank' };

/** Up to its last half millisecond. */
const REST_OF_DAY = 1 - 0.5 / 86_400_000;

const rowsHolding = ({ codes, dictionary }: IndexedColumn, chosen: ArrayLike<number>): Mask =>
  chosen.length === 0 ? new Mask(codes.length) : Mask.of(dictionary.texts.length, chosen).lookUp(codes);

function between(measures: Float64Array, low: number, high: number): Mask {
  const passing = new Mask(measures.length);
  for (let code = 0; code < measures.length; code++)
    passing.words[code >> 5] |= (Number(measures[code] >= low) & Number(measures[code] <= high)) << code;
  return passing;
}

/** The rows whose value passes. A range includes its ends, and reads values by the column's ruler if that has its scale. */
export async function testValues(column: IndexedColumn, test: ValueTest, ruler?: Ruler): Promise<Mask> {
  const { codes, dictionary } = column;
  switch (test.kind) {
    case 'blank':
      return rowsHolding(column, await dictionary.blanks());
    case 'value':
      if (test.separator) return rowsListing(column, test.separator, test.values);
      return rowsHolding(column, [...(await dictionary.codesOf(test.values)).values()]);
    case 'shape':
      return (await testValues(await dictionary.shapes(), { kind: 'value', values: test.values })).lookUp(
        codes,
      );
    case 'range': {
      const low = test.from === undefined ? Number.NEGATIVE_INFINITY : measure(test.from, test.scale);
      const high = test.to === undefined ? Number.POSITIVE_INFINITY : measure(test.to, test.scale);
      const measures = await dictionary.measures(
        ruler?.scale === test.scale ? ruler : plainRuler(test.scale),
      );
      return between(measures, low, test.scale === 'date' ? high + REST_OF_DAY : high).lookUp(codes);
    }
  }
}
