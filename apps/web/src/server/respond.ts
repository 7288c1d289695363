import { type Context, Refusal, type RefusalCode } from '@emend/core';
import { countRequest, TooMany } from '@emend/core/requests';
import { contextOf } from './context';
import { measure } from './metrics';
import { ownOrigins } from './origins';
import { services } from './services';

const STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
  tooMany: 429,
};

/** A browser sends the session cookie with another site's form too, but names that site in Origin. */
function refuseOtherSites({ method, headers }: Request): void {
  if (method === 'GET' || ownOrigins().includes(headers.get('origin') ?? '')) return;
  throw new Refusal(
    'forbidden',
    `Open Emend at ${ownOrigins()[0]}, or set EMEND_URL to this address and start it again.`,
  );
}

/** A refusal is for the person to read; a fault goes to the log. */
function explain(error: unknown, route: string): Response {
  if (error instanceof Refusal) {
    const headers = error instanceof TooMany ? { 'Retry-After': String(error.retryAfterSeconds) } : undefined;
    return Response.json(
      { code: error.code, message: error.message },
      { status: STATUS[error.code], headers },
    );
  }
  services().log.error({ err: error, route }, 'A request failed');
  const message = 'Something went wrong on the server. Please try again.';
  return Response.json({ code: 'fault', message }, { status: 500 });
}

/** Runs a route for anyone. `route` names it in logs and metrics, so it must never be text from the request. */
export function serve(request: Request, route: string, handle: () => Promise<Response>): Promise<Response> {
  return measure(route, async () => {
    let response: Response;
    try {
      refuseOtherSites(request);
      response = await handle();
    } catch (error) {
      response = explain(error, route);
    }
    response.headers.set('Cache-Control', 'no-store');
    return response;
  });
}

/** Runs a route for a person who is signed in. */
export function respond(
  request: Request,
  route: string,
  handle: (context: Context) => Promise<Response>,
): Promise<Response> {
  return serve(request, route, async () => {
    const context = await contextOf(request.headers);
    // Before any body is read, so that a stranger cannot make the server hold one.
    if (!context.actor) throw new Refusal('signedOut', 'Sign in to continue.');
    await countRequest(context.actor.id);
    return handle(context);
  });
}
