import type { DestinationStream, Logger } from 'pino';
import { z } from 'zod';
import { Cache } from './cache';
import { connectDatabase, type Database } from './database';
import { createLog } from './log';
import { connectQueue, type QueueSettings, type RunQueue } from './queue';
import { readTiming, type Timing } from './timing';

export interface Services {
  readonly db: Database;
  readonly queue: RunQueue;
  readonly cache: Cache;
  /** By table, the last in this process's line for its lock. */
  readonly tableTurns: Map<string, Promise<unknown>>;
  readonly log: Logger;
  readonly timing: Timing;
}

export function connectServices(
  settings: QueueSettings & { logLevel?: string; logTo?: DestinationStream; leaseSeconds?: string },
): Services {
  const log = createLog(settings.logLevel, settings.logTo);
  const timing = readTiming(settings.leaseSeconds);
  return {
    db: connectDatabase(settings.databaseUrl, timing.leaseMs),
    queue: connectQueue(settings, timing, log),
    cache: new Cache(),
    tableTurns: new Map(),
    log,
    timing,
  };
}

export async function closeServices({ db, queue }: Services): Promise<void> {
  await queue.close();
  await db.$disconnect();
}

export function servicesFromEnvironment(): Services {
  const { DATABASE_URL, REDIS_URL, EMEND_LEASE_SECONDS, EMEND_LOG_LEVEL } = process.env;
  return connectServices({
    databaseUrl: z.string('DATABASE_URL is not set').parse(DATABASE_URL),
    redisUrl: REDIS_URL || undefined,
    leaseSeconds: EMEND_LEASE_SECONDS || undefined,
    logLevel: EMEND_LOG_LEVEL || undefined,
  });
}
