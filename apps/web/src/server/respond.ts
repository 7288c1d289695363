import { type Context, Refusal, type RefusalCode } from '@emend/core';
import { requestContext } from './context';
import { ownOrigins } from './origins';
import { services } from './services';

const STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
};

/** Runs a route for the person behind the request. A refusal is theirs to read; a fault goes to the log. */
export async function respond(
  request: Request,
  handle: (context: Context) => Promise<Response>,
): Promise<Response> {
  try {
    // A browser sends the session cookie with another site's form too, but names that site in Origin.
    if (request.method !== 'GET' && !ownOrigins().includes(request.headers.get('origin') ?? '')) {
      throw new Refusal('forbidden', `Open Emend at ${ownOrigins()[0]} to make changes.`);
    }
    return await handle(await requestContext());
  } catch (error) {
    if (error instanceof Refusal) {
      return Response.json({ code: error.code, message: error.message }, { status: STATUS[error.code] });
    }
    services().log.error({ err: error, url: request.url }, 'A request failed');
    return Response.json(
      { code: 'fault', message: 'Something went wrong on the server. Please try again.' },
      { status: 500 },
    );
  }
}
