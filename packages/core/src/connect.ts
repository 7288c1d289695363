import type { DestinationStream } from 'pino';
import { z } from 'zod';
import { followers } from './followers';
import { Cache } from './platform/services/cache';
import { connectDatabase, QUERY_LIMITS_MS } from './platform/services/database';
import { createLog } from './platform/services/log';
import { readMailSettings } from './platform/services/mail-settings';
import { connectQueue, type QueueSettings } from './platform/services/queue';
import type { Services } from './platform/services/services';
import { readTiming } from './platform/services/timing';
import { createVault } from './platform/services/vault';

export function connectServices(
  settings: QueueSettings & {
    logLevel?: string;
    logTo?: DestinationStream;
    leaseSeconds?: string;
    queryLimitMs?: number;
    hasThreads?: boolean;
    secret?: string;
    publicUrl?: string;
    smtpUrl?: string;
    mailFrom?: string;
  },
): Services {
  const log = createLog(settings.logLevel, settings.logTo);
  const mail = readMailSettings(settings.smtpUrl, settings.mailFrom);
  const timing = readTiming(settings.leaseSeconds);
  return {
    db: connectDatabase(settings.databaseUrl, timing.leaseMs, settings.queryLimitMs ?? QUERY_LIMITS_MS.run),
    queue: connectQueue(settings, timing, log),
    cache: new Cache({ isForThreads: settings.hasThreads }),
    tableTurns: new Map(),
    log,
    timing,
    vault: createVault(settings.secret),
    mail,
    publicUrl: settings.publicUrl,
    followers,
  };
}

export function servicesFromEnvironment(work: keyof typeof QUERY_LIMITS_MS = 'run'): Services {
  const { DATABASE_URL, REDIS_URL, EMEND_LEASE_SECONDS, EMEND_LOG_LEVEL } = process.env;
  return connectServices({
    databaseUrl: z.string('DATABASE_URL is not set').parse(DATABASE_URL),
    redisUrl: REDIS_URL || undefined,
    leaseSeconds: EMEND_LEASE_SECONDS || undefined,
    logLevel: EMEND_LOG_LEVEL || undefined,
    queryLimitMs: QUERY_LIMITS_MS[work],
    hasThreads: work === 'run',
    secret: process.env.EMEND_SECRET,
    publicUrl: process.env.EMEND_URL,
    smtpUrl: process.env.EMEND_SMTP_URL,
    mailFrom: process.env.EMEND_MAIL_FROM,
  });
}
