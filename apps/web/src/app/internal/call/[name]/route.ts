import { Refusal } from '@emend/core';
import { MAX_BODY_BYTES, readBody } from '@emend/core/requests';
import { type CallName, calls } from '@/server/calls';
import { respond } from '@/server/respond';

export async function POST(request: Request, { params }: RouteContext<'/internal/call/[name]'>) {
  const { name } = await params;
  const isKnown = Object.hasOwn(calls, name);
  return respond(request, isKnown ? name : 'unknown', async (context) => {
    if (!isKnown) throw new Refusal('notFound', 'Emend has been updated. Please reload the page.');
    const input = await new Response(await readBody(request, MAX_BODY_BYTES)).json().catch(() => {
      throw new Refusal('invalid', 'The request is not JSON.');
    });
    // Each call parses its own input.
    return Response.json((await calls[name as CallName](context, input as never)) ?? null);
  });
}
