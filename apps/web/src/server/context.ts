import type { Context } from '@emend/core';
import { headers } from 'next/headers';
import { cache } from 'react';
import { auth } from './auth';
import { services } from './services';

/** The services, and whoever made the current request. */
export const requestContext = cache(async (): Promise<Context> => {
  // First, because this is what tells Next not to render the page at build time.
  const requestHeaders = await headers();
  const user = (await auth().api.getSession({ headers: requestHeaders }))?.user;
  // Deactivation deletes sessions, but could miss one from a sign-in at that very moment.
  const actor = user && !user.deactivatedAt ? { id: user.id, name: user.name, isAdmin: user.isAdmin } : null;
  return { ...services(), actor };
});
