import { LRUCache } from 'lru-cache';

const MAX_BYTES = 1024 ** 3;

/** Decoded columns, findings and views. All of it can be made again from Postgres. */
export class Cache {
  private readonly entries = new LRUCache<string, object>({ maxSize: MAX_BYTES });
  private readonly loading = new Map<string, Promise<object>>();

  get<Value extends object>(key: string): Value | undefined {
    return this.entries.get(key) as Value | undefined;
  }

  set(key: string, value: object, bytes: number): void {
    this.entries.set(key, value, { size: Math.ceil(bytes) + 1 });
  }

  /** For what never changes under its key. Callers that miss at the same time share one load. */
  async load<Value extends object>(
    key: string,
    read: () => Promise<{ value: Value; bytes: number }>,
  ): Promise<Value> {
    const known = this.entries.get(key) ?? this.loading.get(key);
    if (known) return known as Value | Promise<Value>;
    const pending = read().then(({ value, bytes }) => {
      this.set(key, value, bytes);
      return value;
    });
    this.loading.set(key, pending);
    return pending.finally(() => this.loading.delete(key));
  }
}
