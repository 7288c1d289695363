interface Waiting {
  readonly topic: unknown;
  start(turn: Waiting): void;
}

/**
 * Lets as many tasks run as there are threads, so that each goes to the thread that has just come free. A thread
 * keeps to one topic while there are others for the rest, and so what it has worked out for that is not worked out by all.
 */
export class Turns {
  private readonly waiting: Waiting[] = [];
  private readonly running: Waiting[] = [];

  constructor(private readonly threads: number) {}

  /** Work with no `topic` goes first, as someone may be waiting for it. */
  async take<Result>(topic: unknown, work: () => Promise<Result>): Promise<Result> {
    const turn = await new Promise<Waiting>((start) => {
      this.waiting.push({ topic, start });
      this.startNext(undefined);
    });
    try {
      return await work();
    } finally {
      this.running.splice(this.running.indexOf(turn), 1);
      this.startNext(topic);
    }
  }

  private startNext(latest: unknown): void {
    const { waiting, running } = this;
    if (running.length === this.threads || waiting.length === 0) return;
    const isFree = ({ topic }: Waiting) => running.every((other) => other.topic !== topic);
    const turn =
      waiting.find(({ topic }) => topic === undefined) ??
      waiting.find((each) => each.topic === latest && isFree(each)) ??
      waiting.find(isFree) ??
      waiting[0];
    waiting.splice(waiting.indexOf(turn), 1);
    running.push(turn);
    turn.start(turn);
  }
}
