import type { Services } from '@emend/core';
import { inlineScheduler } from '@emend/engine';
import { vi } from 'vitest';
import { Browser } from '@/server/testing/browser';
import { startWorker } from '../apps/worker/src/start-worker';

export const runWorker = (services: Services) => startWorker(services, inlineScheduler);

/** Until the worker has nothing left to do. */
export async function settle({ db }: Services): Promise<void> {
  const where = { kind: { not: 'outside' }, state: { in: ['queued', 'running'] } } as const;
  await vi.waitUntil(async () => (await db.run.count({ where })) === 0, { interval: 50, timeout: 100_000 });
}

/** Calls the API as a program would: "GET /me". */
export function send(key: string, route: string, body?: object, headers = {}): Promise<Response> {
  const [method, path] = route.split(' ');
  return new Browser().send(method, `/api/v1${path}`, body && JSON.stringify(body), {
    authorization: `Bearer ${key}`,
    ...headers,
  });
}

/** Worded anew on each request, so a later version may put it better. */
const FRESH_WORDS = ['sentence', 'message'];

export async function ask(...request: Parameters<typeof send>) {
  const response = await send(...request);
  const text = await response.text();
  if (!response.ok) throw new Error(`${request[1]}: ${text}`);
  if (!response.headers.get('content-type')?.includes('json')) return { text };
  return JSON.parse(text, (name, value) => (FRESH_WORDS.includes(name) ? undefined : value));
}
