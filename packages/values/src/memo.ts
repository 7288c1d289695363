/** More keys than this are junk, which must not fill the memory. */
const MAX_KEYS = 2000;

/** To remember an answer that is never asked for again costs more than most take to work out. */
const PAUSE = 50 * MAX_KEYS;

/** Works out the answer for each key once. Where keys prove not to recur, it keeps only the latest for a while. */
export function memo<Key, Value>(compute: (key: Key) => Value, maxKeys = MAX_KEYS): (key: Key) => Value {
  const known = new Map<Key, Value>();
  let latest: { key: Key; value: Value } | undefined;
  let [hits, paused] = [0, 0];
  return (key) => {
    if (paused > 0) {
      paused--;
      if (latest === undefined || latest.key !== key) latest = { key, value: compute(key) };
      return latest.value;
    }
    const found = known.get(key);
    if (found !== undefined || known.has(key)) {
      hits++;
      return found as Value;
    }
    if (known.size === maxKeys) {
      [hits, paused] = [0, hits < maxKeys / 2 ? PAUSE : 0];
      known.clear();
    }
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** Works out the answer for each object once, and keeps it no longer than the object lives. */
export function memoWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Builds again only when the facts, which are plain JSON, differ from the last ones. */
export function memoLast<Facts, Value>(build: (facts: Facts) => Value): (facts: Facts) => Value {
  let last: { key: string; value: Value } | undefined;
  return (facts) => {
    const key = JSON.stringify(facts);
    if (last?.key !== key) last = { key, value: build(facts) };
    return last.value;
  };
}
