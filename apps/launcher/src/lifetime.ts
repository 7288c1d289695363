import { once } from 'node:events';

export interface LifetimeOptions {
  /** Asks Emend to stop. */
  signal: AbortSignal;
  /** Takes progress, a line at a time. */
  report(line: string): void;
}

export interface Lifetime extends LifetimeOptions {
  /** Stops Emend because one of its parts has. */
  fail(error: Error): void;
  /** Registers a step of the shutdown. The steps run last first. */
  defer(step: () => Promise<unknown>): void;
}

/** Runs what `start` starts until asked to stop, or rejects when a part fails. Either way, nothing is left running. */
export async function live(
  { signal, report }: LifetimeOptions,
  start: (lifetime: Lifetime) => Promise<void>,
): Promise<void> {
  const failure = new AbortController();
  const ending = AbortSignal.any([signal, failure.signal]);
  const ended = once(ending, 'abort');
  const shutdown: (() => Promise<unknown>)[] = [];
  try {
    await start({
      signal: ending,
      report,
      // Ctrl+C reaches the programs too, and their stopping is then no failure.
      fail: (error) => void (signal.aborted || failure.abort(error)),
      defer: (step) => shutdown.unshift(step),
    });
    await ended;
    ending.throwIfAborted();
  } catch (error) {
    if (error !== signal.reason) throw error;
    report('Stopping.');
  } finally {
    for (const step of shutdown) await step().catch((error) => failure.abort(error));
  }
  failure.signal.throwIfAborted();
}
