import { type Context, Refusal } from '@emend/core';
import { countRequest, explain } from '@emend/core/requests';
import { contextOf } from './context';
import { measure } from './metrics';
import { ownOrigins } from './origins';
import { services } from './services';

/** A browser sends the session cookie with another site's form too, but names that site in Origin. */
function refuseOtherSites({ method, headers }: Request): void {
  if (method === 'GET' || ownOrigins().includes(headers.get('origin') ?? '')) return;
  throw new Refusal(
    'forbidden',
    `Open Emend at ${ownOrigins()[0]}, or set EMEND_URL to this address and start it again.`,
  );
}

/** Runs a route for anyone. `route` names it in logs and metrics, so it must never be text from the request. */
export function serve(request: Request, route: string, handle: () => Promise<Response>): Promise<Response> {
  return measure(route, async () => {
    let response: Response;
    try {
      refuseOtherSites(request);
      response = await handle();
    } catch (thrown) {
      const { error, ...init } = explain(thrown, services().log, route);
      response = Response.json(
        { ...error, field: thrown instanceof Refusal ? thrown.field : undefined },
        init,
      );
    }
    response.headers.append('Cache-Control', 'no-store');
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
    if (!context.actor) throw new Refusal('unauthenticated', 'Sign in to continue.');
    await countRequest(context.actor.id);
    return handle(context);
  });
}
