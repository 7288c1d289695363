import { memoryLimit } from '@emend/formats/memory';
import { LRUCache } from 'lru-cache';

const SWEEP_MS = 10_000;
const IDLE_MS = { cheap: 30_000, costly: 600_000 };

/** A function, for a value that grows as it is used. */
type Size = number | (() => number);

interface Entry {
  readonly value: object;
  readonly bytes: Size;
  /** To read again. */
  readonly cost: keyof typeof IDLE_MS;
  readonly size: number;
  usedAt: number;
}

const sizeOf = (bytes: Size) => Math.ceil(typeof bytes === 'number' ? bytes : bytes()) + 1;

/**
 * Decoded columns, findings and views. All of it can be made again from Postgres. What is in use may take up to half of
 * the machine's memory, so that a large table is not read again for each page. What is not soon shrinks to far less.
 */
export class Cache {
  private readonly entries;
  private readonly idleBytes;
  private readonly loading = new Map<string, Promise<object>>();
  /** The costly entries, for as long as anyone holds their values, so that none is in memory twice. */
  private readonly held = new Map<string, WeakRef<Entry>>();
  private readonly holders = new WeakMap<object, Entry>();
  private sweeping?: NodeJS.Timeout;

  /** Whether threads read its columns. If not, they stay out of shared memory, which V8 is slow to free. */
  readonly isForThreads: boolean;

  constructor({ memoryBytes = memoryLimit(), isForThreads = true } = {}) {
    this.entries = new LRUCache<string, Entry>({ maxSize: Math.ceil(memoryBytes / 2) });
    this.idleBytes = memoryBytes / 64;
    this.isForThreads = isForThreads;
  }

  get byteLength(): number {
    return this.entries.calculatedSize;
  }

  get<Value extends object>(key: string): Value | undefined {
    const kept = this.entries.get(key);
    const entry = kept ?? this.held.get(key)?.deref();
    if (!entry) return undefined;
    entry.usedAt = Date.now();
    if (!kept || entry.size !== sizeOf(entry.bytes)) this.set(key, entry.value, entry.bytes, entry.cost);
    return entry.value as Value;
  }

  set(key: string, value: object, bytes: Size, cost: Entry['cost'] = 'cheap'): void {
    const size = sizeOf(bytes);
    const entry = { value, bytes, cost, size, usedAt: Date.now() };
    this.entries.set(key, entry, { size });
    if (cost === 'costly') {
      this.holders.set(value, entry);
      this.held.set(key, new WeakRef(entry));
    }
    this.planSweep();
  }

  private planSweep(): void {
    if (this.byteLength > this.idleBytes) this.sweeping ??= setTimeout(() => this.sweep(), SWEEP_MS).unref();
  }

  private sweep(): void {
    this.sweeping = undefined;
    const now = Date.now();
    for (const [key, { usedAt, cost }] of [...this.entries.rentries()] as [string, Entry][]) {
      if (this.byteLength > this.idleBytes && now - usedAt > IDLE_MS[cost]) this.entries.delete(key);
    }
    for (const [key, entry] of this.held) if (!entry.deref()) this.held.delete(key);
    this.planSweep();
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
    read: () => Promise<{ value: Value; bytes: Size; cost?: Entry['cost'] }>,
  ): Promise<Value> {
    return (
      this.get<Value>(key) ??
      this.share(key, async () => {
        const { value, bytes, cost } = await read();
        this.set(key, value, bytes, cost);
        return value;
      })
    );
  }
}
