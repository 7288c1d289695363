import { Refusal } from '@emend/core';
import { mailLink, personField, spend } from '@emend/core/requests';
import { getIP } from 'better-auth/api';
import { RateLimiterMemory, RateLimiterPrisma } from 'rate-limiter-flexible';
import { auth, createPasswordToken } from './auth';
import { linkWith } from './password-links';
import { digestOf } from './password-throttle';
import { services } from './services';
import { refuseUnlessPasswords } from './sign-on/settings';

/** Shorter than an admin's link, as anyone can have one sent. */
const LINK_MS = 60 * 60 * 1000;

const BY_EMAIL = { points: 3, duration: 60 * 60, keyPrefix: 'forgot', tableName: 'passwordTries' };
/** As for signing in, the second backs up the first, since only a proxy can vouch for an address. */
const byAddress = new RateLimiterMemory({ points: 20, duration: 60 });
const byProcess = new RateLimiterMemory({ points: 100, duration: 60 });

/** Earlier links are left alone, or a stranger could end them. Someone who has never had a password gets none. */
async function sendLink(email: string): Promise<void> {
  const person = await services().db.user.findFirst({
    where: { email, deactivatedAt: null, accounts: { some: { providerId: 'credential' } } },
  });
  if (!person) return;
  const [token, expiresAt] = [await createPasswordToken(email), Date.now() + LINK_MS];
  const { internalAdapter } = await auth().$context;
  await internalAdapter.updateVerificationByIdentifier(`reset-password:${token}`, {
    expiresAt: new Date(expiresAt),
  });
  await mailLink(services(), person.id, { link: linkWith(token), reason: 'forgotten', expiresAt });
}

/** Neither its answer nor the time that it takes says whether the address has an account. */
export async function forgotPassword(headers: Headers, typed: string): Promise<void> {
  const { db, mail, log } = services();
  refuseUnlessPasswords();
  if (!mail) throw new Refusal('conflict', 'Emend has no mail server. Ask an admin for a link.');
  const { data: email, error } = personField.email.safeParse(typed);
  if (error) throw new Refusal('invalid', 'That is not an email address.');
  await spend(byAddress, getIP(headers, auth().options) ?? 'unknown', 'requests from this address');
  await spend(byProcess, 'all', 'requests for links');
  await spend(
    new RateLimiterPrisma({ ...BY_EMAIL, storeClient: db, clearExpiredByTimeout: false }),
    digestOf(email),
    'links asked for',
  );
  sendLink(email).catch((err) => log.error({ err }, 'A link to reset a password was not made'));
}
