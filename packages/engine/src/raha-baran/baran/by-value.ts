import { memoise } from '../../memoise';

/** `memoise` by a column's codes. A value that only one cell holds is forgotten at the next such, as most of a million may be. */
export function byValue<Value>(
  counts: Uint32Array,
  compute: (code: number) => Value,
): (code: number) => Value {
  const ofRepeated = memoise(compute);
  let lastCode = -1;
  let last: Value;
  return (code) => {
    if (counts[code] > 1) return ofRepeated(code);
    if (code !== lastCode) last = compute(code);
    lastCode = code;
    return last;
  };
}
