import { once } from 'node:events';
import { createServer } from 'node:net';
import { withConnection } from '@emend/database';
import { Redis } from 'ioredis';
import type { Config } from './config';

// These find, before anything slow begins, what would otherwise fail inside the web app or the worker.

export async function checkServices({ databaseUrl, redisUrl }: Config): Promise<void> {
  if (databaseUrl)
    await withConnection(databaseUrl, async () => {}).catch(explain('Postgres at DATABASE_URL'));
  if (redisUrl) await pingRedis(redisUrl).catch(explain('Redis at REDIS_URL'));
}

export async function checkPort({ host, port }: Config): Promise<void> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  try {
    await once(server, 'listening');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const messages: Record<string, string> = {
      EADDRINUSE: `Port ${port} is in use. Stop the program that has it, or set PORT to another.`,
      EACCES: `This account may not listen on port ${port}. Set PORT to 1024 or above.`,
    };
    const otherwise = `Cannot listen on ${host} (${code}). Set EMEND_HOST to an address of this machine.`;
    throw new Error(messages[String(code)] ?? otherwise, { cause });
  }
  await once(server.close(), 'close');
}

async function pingRedis(url: string) {
  const redis = new Redis(url, { retryStrategy: () => null, commandTimeout: 10_000 });
  try {
    // The event carries the cause; the command would only say that the connection closed.
    await new Promise((resolve, reject) => redis.on('error', reject).ping().then(resolve, reject));
  } finally {
    redis.disconnect();
  }
}

/** Names the variable and not its value, which holds a password. */
function explain(service: string) {
  return (cause: Error) => {
    // A host name with several addresses fails once for each.
    const { message } = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new Error(`Cannot connect to ${service}: ${message}`, { cause });
  };
}
