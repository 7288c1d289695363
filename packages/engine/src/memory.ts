/**
 * Where a cleaner keeps what labels cannot change. It serves one table and one set of options, and may forget
 * anything at any time. Overlapping calls share the work under a key, so `work` must not stop when one of them is aborted.
 */
export interface Memory {
  keep<Value>(key: string, work: () => Promise<Value>): Promise<Value>;
  /** The same, for plain data that is small beside its cost, and so worth handing to other processes. */
  share<Value>(key: string, work: () => Promise<Value>): Promise<Value>;
}

/** Forgets only failures. */
export function newMemory(): Memory {
  const started = new Map<string, Promise<unknown>>();
  async function keep<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const value = (started.get(key) as Promise<Value> | undefined) ?? work();
    started.set(key, value);
    try {
      return await value;
    } catch (error) {
      if (started.get(key) === value) started.delete(key);
      throw error;
    }
  }
  return { keep, share: keep };
}
