import type { Logger } from 'pino';
import type { Cache } from './cache';
import type { Database, Transaction } from './database';
import type { MailSettings } from './mail-settings';
import type { RunQueue } from './queue';
import type { Timing } from './timing';
import type { Vault } from './vault';

/** A request that a worker is doing. Both of these throw if it has been cancelled. */
export interface WorkInHand {
  /** Not for what is cached as it is worked out, as others may be waiting for that too. */
  report(stage: string, fraction?: number): void;
  /** Comes last in a transaction that writes. Once that has committed, it is too late to cancel. */
  commit(tx: Transaction): Promise<void>;
}

export interface Services {
  readonly db: Database;
  readonly queue: RunQueue;
  readonly cache: Cache;
  /** By table, the last in this process's line for its lock. */
  readonly tableTurns: Map<string, Promise<unknown>>;
  readonly log: Logger;
  readonly timing: Timing;
  readonly vault: Vault;
  readonly mail?: MailSettings;
  /** The address that people open, for the links in notices. */
  readonly publicUrl?: string;
  readonly inHand?: WorkInHand;
}

export async function closeServices({ db, queue }: Services): Promise<void> {
  await queue.close();
  await db.$disconnect();
}
