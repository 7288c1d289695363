import { Refusal } from '@emend/core';
import { PROVIDER_ID, readBody } from '@emend/core/requests';
import { auth } from '@/server/auth';
import { serve } from '@/server/respond';
import { finishSignOn, startSignOn } from '@/server/sign-on/oidc';
import { refuseUnlessPasswords } from '@/server/sign-on/settings';

const PASSWORD_PATHS = [
  'sign-up/email',
  'sign-in/email',
  'reset-password',
  'change-password',
  'two-factor/enable',
  'two-factor/disable',
  'two-factor/generate-backup-codes',
];

/** The rest of better-auth is closed. Links come from admins, and so do the names that the history shows. */
const OPEN_PATHS = [...PASSWORD_PATHS, 'sign-out', 'two-factor/verify-totp', 'two-factor/verify-backup-code'];

const PROVIDER_STEPS: Record<string, typeof startSignOn> = {
  provider: startSignOn,
  [`callback/${PROVIDER_ID}`]: finishSignOn,
};

const MAX_BODY_BYTES = 16 * 1024;

function serveOneOf(paths: string[], request: Request, handle: (path: string) => Promise<Response>) {
  const path = paths.find((open) => new URL(request.url).pathname === `/api/auth/${open}`);
  return serve(request, path ?? 'unknown', async () => {
    if (!path) throw new Refusal('notFound', 'There is no such route.');
    return handle(path);
  });
}

export function POST(request: Request) {
  const { url, method, headers } = request;
  return serveOneOf(OPEN_PATHS, request, async (path) => {
    if (PASSWORD_PATHS.includes(path)) refuseUnlessPasswords();
    const body = await readBody(request, MAX_BODY_BYTES);
    return auth().handler(new Request(url, { method, headers, body: body.length > 0 ? body : null }));
  });
}

export const GET = (request: Request) =>
  serveOneOf(Object.keys(PROVIDER_STEPS), request, (path) => PROVIDER_STEPS[path](request));
