import { Refusal } from '@emend/core';
import { type CallName, calls } from '@/server/calls';
import { respond } from '@/server/respond';

export function POST(request: Request, { params }: RouteContext<'/internal/call/[name]'>) {
  return respond(request, async (context) => {
    const { name } = await params;
    if (!Object.hasOwn(calls, name))
      throw new Refusal('notFound', 'Emend has been updated. Please reload the page.');
    // Before the body is read, so that a stranger cannot make the server hold one.
    if (!context.actor) throw new Refusal('signedOut', 'Sign in to continue.');
    const input = await request.json().catch(() => {
      throw new Refusal('invalid', 'The request is not JSON.');
    });
    // Each call parses its own input.
    return Response.json((await calls[name as CallName](context, input as never)) ?? null);
  });
}
