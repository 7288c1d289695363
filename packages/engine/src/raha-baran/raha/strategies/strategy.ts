import { emptyBits } from '@emend/table/bit-set';
import type { Dependency } from '../../../profile/dependencies';
import type { Reference } from '../../../profile/references';
import type { Surroundings } from '../../../profile/surroundings';

/** What a strategy says of the cells that it marks. Configurations that say the same share one. */
export type Sign =
  | { readonly kind: 'blank' | 'rare-trait' | 'rare-value' | 'rare-shape' | 'far-number' | 'far-length' }
  | { readonly kind: 'non-ascii' | 'rare-character' }
  | { readonly kind: 'character'; readonly character: string }
  | ({ readonly kind: 'conflict' | 'outvoted' } & Dependency)
  | { readonly kind: 'unlisted' | 'contradicted'; readonly reference: string };

/** The cells of one column that one strategy marks. */
export interface Marks {
  readonly sign: Sign;
  /** Whether there is a bit for each distinct value or for each row. */
  readonly per: 'code' | 'row';
  readonly bits: Uint32Array;
}

export interface StrategyInput extends Surroundings {
  readonly references: readonly Reference[];
}

/** `bitsWhere`, without a call for each value. */
export function bitsBelow(measures: Float64Array, limit: number): Uint32Array {
  const bits = emptyBits(measures.length);
  for (let word = 0, index = 0; word < bits.length; word++) {
    let found = 0;
    for (const end = Math.min(measures.length, index + 32); index < end; index++)
      found |= Number(measures[index] < limit) << index;
    bits[word] = found;
  }
  return bits;
}
