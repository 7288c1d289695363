import { counted } from '@emend/text/words';
import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../refusal';

function tooMany(what: string, seconds: number): Refusal {
  const wait = seconds > 60 ? counted(Math.ceil(seconds / 60), 'minute') : counted(seconds, 'second');
  const message = `There have been too many ${what}. Try again in ${wait}.`;
  return new Refusal('tooMany', message, { 'Retry-After': String(seconds) });
}

/** Counts one more of `what` against the key, and throws if that is past the limit. */
export async function spend(limiter: RateLimiterAbstract, key: string, what: string): Promise<void> {
  await limiter.consume(key).catch((reason) => {
    if (!(reason instanceof RateLimiterRes)) throw reason;
    throw tooMany(what, Math.max(1, Math.ceil(reason.msBeforeNext / 1000)));
  });
}

/** Far above what a page asks for: this stops a program in a loop. In memory, so that it costs no query. */
export const REQUEST_RATE = { points: 1000, duration: 10 };

const requests = new RateLimiterMemory(REQUEST_RATE);

/** By who is asking, a person or an agent, as a whole team may share one address. */
export const countRequest = (askerId: string) => spend(requests, askerId, 'requests');
