import { bitsInWord } from '@emend/table/bit-set';
import type { Vectors } from './features';

export type Distance = (a: number, b: number) => number;

/** Between two of the vectors. A vector of zeros has no direction: it is at 0 from itself and 1 from all others. */
export function cosineDistance({ bits, width, weights }: Vectors): Distance {
  const sharedBits = (a: number, b: number) => {
    let count = 0;
    for (let word = 0; word < width; word++)
      count += bitsInWord(bits[a * width + word] & bits[b * width + word]);
    return count;
  };
  const scales = new Float64Array(weights.length).map(
    (_, vector) => 1 / Math.sqrt(sharedBits(vector, vector) || 1),
  );
  return (a, b) => (a === b ? 0 : 1 - sharedBits(a, b) * (scales[a] * scales[b]));
}
