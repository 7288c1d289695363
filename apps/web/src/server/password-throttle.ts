import { createHmac } from 'node:crypto';
import type { Services } from '@emend/core';
import { spend } from '@emend/core/requests';
import { type createAuthMiddleware, getIP, getSessionFromCtx, isAPIError } from 'better-auth/api';
import { RateLimiterMemory, RateLimiterPrisma } from 'rate-limiter-flexible';
import { readSecret } from './secret';

export type AuthCall = Parameters<Parameters<typeof createAuthMiddleware>[0]>[0];

export const SIGN_IN_RATES = {
  /** In Postgres, so that it holds across processes. A right password starts the count afresh. */
  account: { points: 10, duration: 5 * 60 },
  /** Room for a team behind one address. Only a proxy can vouch for an address, so the next one backs this up. */
  address: { points: 150, duration: 60 },
  process: { points: 600, duration: 60 },
};

/** These ask for the password of someone who is signed in. */
const WITHIN_SESSION = [
  '/change-password',
  '/two-factor/enable',
  '/two-factor/disable',
  '/two-factor/generate-backup-codes',
];

const KNOWN_FOR_SECONDS = 365 * 24 * 60 * 60;

/** What was typed as an address may be a password, so it is not stored. */
export const digestOf = (email: unknown) =>
  createHmac('sha256', readSecret())
    .update(`account:${String(email).toLowerCase()}`)
    .digest('base64url');

const knownCookie = (call: AuthCall) => call.context.createAuthCookie('known', { maxAge: KNOWN_FOR_SECONDS });

/**
 * Slows the guessing of passwords. A browser that has signed in to an account is counted apart from all others,
 * by a signed cookie, so that a stranger's guesses cannot lock the owner out of it.
 */
export function passwordThrottle(db: Services['db']) {
  const byAccount = new RateLimiterPrisma({
    ...SIGN_IN_RATES.account,
    storeClient: db,
    tableName: 'passwordTries',
  });
  const byAddress = new RateLimiterMemory(SIGN_IN_RATES.address);
  const byProcess = new RateLimiterMemory(SIGN_IN_RATES.process);

  /** Whose password this call tries, if it tries one. */
  async function tryOf(call: AuthCall) {
    if (WITHIN_SESSION.includes(call.path)) {
      const email = (await getSessionFromCtx(call))?.user.email;
      return email ? { account: digestOf(email), from: 'session' } : undefined;
    }
    if (call.path !== '/sign-in/email' || typeof call.body?.email !== 'string') return undefined;
    const account = digestOf(call.body.email);
    const isKnown = (await call.getSignedCookie(knownCookie(call).name, call.context.secret)) === account;
    return { account, from: isKnown ? 'known' : 'stranger' };
  }

  return {
    /** Counts a try before its password is checked, so that tries sent together are counted too. */
    async before(call: AuthCall): Promise<void> {
      const tried = await tryOf(call);
      if (!tried) return;
      if (tried.from === 'stranger') {
        await spend(
          byAddress,
          getIP(call.headers ?? new Headers(), call.context.options) ?? 'unknown',
          'sign-ins from this address',
        );
        await spend(byProcess, 'all', 'sign-ins');
      }
      await spend(byAccount, `${tried.from}:${tried.account}`, 'wrong passwords for this account');
    },

    async after(call: AuthCall): Promise<void> {
      const tried = isAPIError(call.context.returned) ? undefined : await tryOf(call);
      if (!tried) return;
      await byAccount.delete(`${tried.from}:${tried.account}`);
      const { name, attributes } = knownCookie(call);
      await call.setSignedCookie(name, tried.account, call.context.secret, attributes);
    },

    /** For when a link from an admin has set a new password. */
    async forget(email: string): Promise<void> {
      await Promise.all(
        ['stranger', 'known', 'session'].map((from) => byAccount.delete(`${from}:${digestOf(email)}`)),
      );
    },
  };
}
