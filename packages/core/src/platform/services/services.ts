import type { Logger } from 'pino';
import type { Cache } from './cache';
import type { Database } from './database';
import type { MailSettings } from './mail-settings';
import type { RunQueue } from './queue';
import type { Timing } from './timing';
import type { Vault } from './vault';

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
}

export async function closeServices({ db, queue }: Services): Promise<void> {
  await queue.close();
  await db.$disconnect();
}
