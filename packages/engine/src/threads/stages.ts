import type { Watch } from '../method';

export interface Stage<Item> {
  /** In plain words. */
  readonly name: string;
  /** How much of the whole call is done when this stage ends. */
  readonly until: number;
  /** In any unit. The heaviest items start first, so that no thread is left with a long one at the end. */
  readonly weigh?: (item: Item) => number;
}

/** Takes one call through its stages: hands out work, reports progress, and stops when aborted. */
export class Stages {
  private fraction = 0;

  constructor(
    private readonly threads: number,
    private readonly watch: Watch = {},
  ) {
    watch.signal?.throwIfAborted();
  }

  /**
   * Results are in the order of `items`. Only as much work starts as can run, so calls that share a pool take
   * turns, and an abort leaves nothing queued. Work that has started runs to its end, and may be kept.
   */
  async map<Item, Result>(
    { name, weigh = () => 1, ...stage }: Stage<Item>,
    items: readonly Item[],
    work: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const { signal, onProgress } = this.watch;
    const weights = items.map((item) => 1 + weigh(item));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const waiting = items.map((_, index) => index).sort((a, b) => weights[a] - weights[b] || b - a);
    const results = new Array<Result>(items.length);
    const from = this.fraction;
    // A call may come back to an early stage.
    const until = Math.max(from, stage.until);
    let done = 0;
    let hasFailed = false;

    const lane = async () => {
      for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
        results[index] = await work(items[index]);
        signal?.throwIfAborted();
        if (hasFailed) return;
        done += weights[index];
        onProgress?.({ stage: name, fraction: Math.max(from, until - (until - from) * (1 - done / total)) });
      }
    };
    signal?.throwIfAborted();
    onProgress?.({ stage: name, fraction: items.length === 0 ? until : from });
    try {
      await Promise.all(Array.from({ length: this.threads }, lane));
    } catch (error) {
      hasFailed = true;
      throw error;
    }
    this.fraction = until;
    return results;
  }

  async one<Result>(stage: Stage<null>, work: () => Promise<Result>): Promise<Result> {
    const [result] = await this.map(stage, [null], work);
    return result;
  }
}

/** Work for each column, or other numbered part, that is done once and shared by overlapping calls. A failure is not kept. */
export class KeptByColumn<Result> {
  private readonly started = new Map<number, Promise<Result>>();
  private finished?: Result[];

  constructor(private readonly columnCount: number) {}

  async all(
    stages: Stages,
    stage: Stage<number>,
    work: (column: number) => Promise<Result>,
  ): Promise<Result[]> {
    const columns = Array.from({ length: this.columnCount }, (_, column) => column);
    this.finished ??= await stages.map(stage, columns, (column) => this.one(column, work));
    return this.finished;
  }

  async one(column: number, work: (column: number) => Promise<Result>): Promise<Result> {
    const result = this.started.get(column) ?? work(column);
    this.started.set(column, result);
    try {
      return await result;
    } catch (error) {
      this.started.delete(column);
      throw error;
    }
  }
}
