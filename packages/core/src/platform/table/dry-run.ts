import { Cache } from '../services/cache';
import type { Database } from '../services/database';
import type { SignedInContext } from '../use-case';
import { withTableLock } from './lock-table';

/** Sees all that is cached, but keeps to itself what is read of versions that may never be committed. */
export class ScratchCache extends Cache {
  constructor(private readonly shared: Cache) {
    super();
  }

  override get<Value extends object>(key: string): Value | undefined {
    return super.get<Value>(key) ?? this.shared.get<Value>(key);
  }
}

class RollBack<Result> {
  constructor(readonly result: Result) {}
}

/**
 * Gives `work` a context in which real use-cases can write to one table and read what they wrote, and then rolls it
 * all back. Their transactions become savepoints. Nobody else can write to the table meanwhile.
 */
export function dryRun<Result>(
  context: SignedInContext,
  tableId: string,
  work: (context: SignedInContext) => Promise<Result>,
): Promise<Result> {
  return withTableLock(context, tableId, async (tx) => {
    throw new RollBack(
      await work({
        ...context,
        db: tx as Database,
        cache: new ScratchCache(context.cache),
        queue: { ...context.queue, wake() {} },
        tableTurns: new Map(),
        inHand: context.inHand && { ...context.inHand, async commit() {} },
      }),
    );
  }).catch((thrown) => {
    if (thrown instanceof RollBack) return thrown.result;
    throw thrown;
  });
}
