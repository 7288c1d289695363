/** More keys than this are junk, which must not fill the memory. */
const MAX_KEYS = 2000;

/** Works out the answer for each key once. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as Value;
    if (known.size === MAX_KEYS) known.clear();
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
