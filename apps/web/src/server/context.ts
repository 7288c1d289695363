import type { Context } from '@emend/core';
import { LRUCache } from 'lru-cache';
import { headers } from 'next/headers';
import { cache } from 'react';
import { auth } from './auth';
import { services } from './services';

/** By cookie header. The library's check of a cookie costs more than most requests do, so it is made once a minute. */
const sessionIds = new LRUCache<string, string>({ max: 2000, ttl: 60_000 });

async function sessionIdOf(requestHeaders: Headers): Promise<string | undefined> {
  const cookie = requestHeaders.get('cookie') ?? '';
  const known = sessionIds.get(cookie);
  if (known) return known;
  const found = await auth().api.getSession({ headers: requestHeaders });
  if (found) sessionIds.set(cookie, found.session.id);
  return found?.session.id;
}

/** Read for every request, so that a sign-in that is revoked stops at once, in every process. */
async function holderOf(sessionId: string): Promise<Context['actor']> {
  // Deactivation deletes sessions, but could miss one from a sign-in at that very moment.
  const [actor] = await services().db.$queryRaw<Context['actor'][]>`
    SELECT u.id, u.name, u."isAdmin" FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.id = ${sessionId} AND s."expiresAt" > ${new Date()} AND u."deactivatedAt" IS NULL`;
  return actor ?? null;
}

/** The services, and whoever sent these headers. */
export async function contextOf(requestHeaders: Headers): Promise<Context> {
  const sessionId = await sessionIdOf(requestHeaders);
  return { ...services(), actor: sessionId ? await holderOf(sessionId) : null };
}

/** For pages. The headers are read first, because that is what tells Next not to render one at build time. */
export const requestContext = cache(async () => contextOf(await headers()));
