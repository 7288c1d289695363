import { Refusal } from '@emend/core';
import { readBody } from '@emend/core/requests';
import { auth } from '@/server/auth';
import { serve } from '@/server/respond';

/** The rest of better-auth is closed. Links come from admins, and so do the names that the history shows. */
const OPEN_PATHS = ['sign-up/email', 'sign-in/email', 'sign-out', 'reset-password', 'change-password'];

const MAX_BODY_BYTES = 16 * 1024;

export function POST(request: Request) {
  const { url, method, headers } = request;
  const path = OPEN_PATHS.find((open) => new URL(url).pathname === `/api/auth/${open}`);
  return serve(request, path ?? 'unknown', async () => {
    if (!path) throw new Refusal('notFound', 'There is no such route.');
    const body = await readBody(request, MAX_BODY_BYTES);
    return auth().handler(new Request(url, { method, headers, body: body.length > 0 ? body : null }));
  });
}
