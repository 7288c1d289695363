import { type Logger, pino } from 'pino';
import { z } from 'zod';
import { Cache } from './cache';
import { connectDatabase, type Database } from './database';
import { connectQueue, type QueueSettings, type RunQueue } from './queue';

export interface Services {
  readonly db: Database;
  readonly queue: RunQueue;
  readonly cache: Cache;
  /** By table, the last in this process's line for its lock. */
  readonly tableTurns: Map<string, Promise<unknown>>;
  readonly log: Logger;
}

export function connectServices(settings: QueueSettings & { logLevel?: string }): Services {
  const log = pino({ level: settings.logLevel ?? 'warn' });
  return {
    db: connectDatabase(settings.databaseUrl),
    queue: connectQueue(settings, log),
    cache: new Cache(),
    tableTurns: new Map(),
    log,
  };
}

export async function closeServices({ db, queue }: Services): Promise<void> {
  await queue.close();
  await db.$disconnect();
}

export function servicesFromEnvironment(): Services {
  const { DATABASE_URL, REDIS_URL, EMEND_LOG_LEVEL } = process.env;
  return connectServices({
    databaseUrl: z.string('DATABASE_URL is not set').parse(DATABASE_URL),
    redisUrl: REDIS_URL || undefined,
    logLevel: EMEND_LOG_LEVEL || undefined,
  });
}
