import { Refusal } from '@emend/core';
import { MAX_BODY_BYTES, readBody } from '@emend/core/requests';
import { type CallName, calls } from '@/server/calls';
import { respond } from '@/server/respond';

/** An answer this short goes out at once as it is, so compressing it would only delay it. */
const SHORT_ANSWER = 8192;

function answer(output: unknown): Response {
  const json = JSON.stringify(output ?? null);
  const headers = new Headers({ 'Content-Type': 'application/json' });
  if (json.length <= SHORT_ANSWER) headers.set('Cache-Control', 'no-transform');
  return new Response(json, { headers });
}

export async function POST(request: Request, { params }: RouteContext<'/internal/call/[name]'>) {
  const { name } = await params;
  const isKnown = Object.hasOwn(calls, name);
  return respond(request, isKnown ? name : 'unknown', async (context) => {
    if (!isKnown) throw new Refusal('notFound', 'Emend has been updated. Please reload the page.');
    const input = await new Response(await readBody(request, MAX_BODY_BYTES)).json().catch(() => {
      throw new Refusal('invalid', 'The request is not JSON.');
    });
    // Each call parses its own input.
    return answer(await calls[name as CallName](context, input as never));
  });
}
