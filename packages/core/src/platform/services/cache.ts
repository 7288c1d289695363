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

  /** Callers that ask at the same time share one read. Nothing is kept. */
  share<Value extends object>(key: string, read: () => Promise<Value>): Promise<Value> {
    const pending = this.loading.get(key) ?? read().finally(() => this.loading.delete(key));
    this.loading.set(key, pending);
    return pending as Promise<Value>;
  }

  /** For what never changes under its key. */
  async load<Value extends object>(
    key: string,
    read: () => Promise<{ value: Value; bytes: number }>,
  ): Promise<Value> {
    return (
      this.get<Value>(key) ??
      this.share(key, async () => {
        const { value, bytes } = await read();
        this.set(key, value, bytes);
        return value;
      })
    );
  }
}
