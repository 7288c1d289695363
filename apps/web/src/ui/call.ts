import { queryOptions } from '@tanstack/react-query';
import type { CallName, Input, Output } from '@/server/calls';

export class CallError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

export const unreachable = () => new CallError('unreachable', 'Emend’s server cannot be reached.');

export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const response = await fetch(`/internal/call/${name}`, {
    method: 'POST',
    body: JSON.stringify(input),
  }).catch(() => {
    throw unreachable();
  });
  // What answers without JSON is a proxy, with a limit of its own or in front of a server that is down.
  const body = await response.json().catch(() => {
    throw response.status === 413
      ? new CallError('tooLarge', 'That is more than the proxy in front of Emend allows.')
      : unreachable();
  });
  if (response.ok) return body;
  if (body.code === 'unauthenticated') window.location.assign('/sign-in');
  throw new CallError(body.code, body.message, body.field);
}

/** A call as a query. It is asked again whenever `stamp` changes. */
export const query = <Name extends CallName>(name: Name, input: Input<Name>, stamp?: string) =>
  queryOptions({ queryKey: [name, input, stamp], queryFn: () => call(name, input) });
