import { queryOptions } from '@tanstack/react-query';
import type { CallName, Input, Output } from '@/server/calls';
import { signInHref } from '@/server/way-back';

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

function signInAgain() {
  const { pathname, search, hash } = window.location;
  window.location.replace(signInHref(pathname + search) + hash);
}

/** An answer that takes longer may be a worker's, whose progress can be shown. */
const SLOW_MS = 1000;

/** How many requests have taken that long and are still under way, for `useSyncExternalStore`. */
export const slowCalls = {
  count: 0,
  listeners: new Set<() => void>(),
  subscribe(listener: () => void) {
    slowCalls.listeners.add(listener);
    return () => void slowCalls.listeners.delete(listener);
  },
};

function countSlow(change: number) {
  slowCalls.count += change;
  for (const listener of slowCalls.listeners) listener();
}

/** Every request that may take long goes through here. */
export function watched<Answer>(request: Promise<Answer>): Promise<Answer> {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    countSlow(1);
  }, SLOW_MS);
  return request.finally(() => (isSlow ? countSlow(-1) : clearTimeout(timer)));
}

export const call = <Name extends CallName>(name: Name, input: Input<Name>) => watched(send(name, input));

export async function send<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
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
  if (body.code === 'unauthenticated') signInAgain();
  throw new CallError(body.code, body.message, body.field);
}

/** A call as a query. It is asked again whenever `stamp` changes. */
export const query = <Name extends CallName>(name: Name, input: Input<Name>, stamp?: string) =>
  queryOptions({ queryKey: [name, input, stamp], queryFn: () => call(name, input) });

export const FOLLOW_MS = 5000;

/** A query for what other people may change while it is on screen. */
export const followed = <Name extends CallName>(
  name: Name,
  input: Input<Name>,
  refetchInterval = FOLLOW_MS,
) => queryOptions({ ...query(name, input), refetchInterval });
