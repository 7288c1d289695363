import type { Context } from '@emend/core';
import { headers } from 'next/headers';
import { cache } from 'react';
import { auth } from './auth';
import { services } from './services';

/** The services, and whoever sent these headers. */
export async function contextOf(requestHeaders: Headers): Promise<Context> {
  const user = (await auth().api.getSession({ headers: requestHeaders }))?.user;
  // Deactivation deletes sessions, but could miss one from a sign-in at that very moment.
  const actor = user && !user.deactivatedAt ? { id: user.id, name: user.name, isAdmin: user.isAdmin } : null;
  return { ...services(), actor };
}

/** For pages. The headers are read first, because that is what tells Next not to render one at build time. */
export const requestContext = cache(async () => contextOf(await headers()));
