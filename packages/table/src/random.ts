/** Uniform in [0, 1). */
export type Random = () => number;

/**
 * A stream of its own for each seed and path, such as `(seed, 'sample', column)`, so that the order in
 * which tasks happen to run cannot change what they draw. FNV-1a of the path seeds a Weyl sequence,
 * which MurmurHash3's finaliser mixes.
 */
export function seededRandom(seed: number, ...path: (string | number)[]): Random {
  const name = [seed, ...path].join('/');
  let state = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    state = Math.imul(state ^ name.charCodeAt(index), 0x01000193);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** `count` distinct indexes below `length`, in random order: Fisher–Yates without the array. */
export function sampleIndexes(length: number, count: number, random: Random): number[] {
  const moved = new Map<number, number>();
  return Array.from({ length: Math.min(count, length) }, (_, index) => {
    const other = index + Math.floor(random() * (length - index));
    const picked = moved.get(other) ?? other;
    moved.set(other, moved.get(index) ?? index);
    return picked;
  });
}
