import type { Logger } from 'pino';
import { Refusal, type RefusalCode } from '../refusal';
import { isQueryTimeout } from '../services/database';

export const STATUSES = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  notFound: 404,
  methodNotAllowed: 405,
  conflict: 409,
  tooLarge: 413,
  tooMany: 429,
  fault: 500,
} satisfies Record<RefusalCode | 'fault', number>;

/** How to answer a request that threw. A refusal is for the person to read; a fault goes to the log. */
export function explain(thrown: unknown, log: Logger, route: string) {
  if (thrown instanceof Refusal) {
    const { code, message, headers } = thrown;
    return { error: { code, message }, status: STATUSES[code], headers };
  }
  log.error({ err: thrown, route }, 'A request failed');
  const message = isQueryTimeout(thrown)
    ? 'The database took too long over this, so it was stopped. Try again, or in smaller parts.'
    : 'Something went wrong on the server. Please try again.';
  return { error: { code: 'fault', message }, status: STATUSES.fault, headers: {} };
}
