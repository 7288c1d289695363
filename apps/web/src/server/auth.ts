import { AsyncLocalStorage } from 'node:async_hooks';
import type { Services } from '@emend/core';
import { CHALLENGE_PREFIX, endLinks, waysIn } from '@emend/core/requests';
import { APIError, betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { createAuthMiddleware } from 'better-auth/api';
import { ownOrigins, publicUrl } from './origins';
import { LINK_DAYS, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './password-rules';
import { passwordThrottle } from './password-throttle';
import { readSecret } from './secret';
import { services } from './services';
import { codeGuard, secondFactorPlugin } from './sign-on/second-factor';
import { readSignOn, refuseUnlessPasswords } from './sign-on/settings';

export const isFirstRun = async () => (await services().db.user.count()) === 0;

/** better-auth hands a token to whatever sends email. Here that is the call which asked for it. */
const askedFor = new AsyncLocalStorage<{ token?: string }>();

async function refuseUnlessFirstRun() {
  if (!(await isFirstRun())) {
    throw new APIError('FORBIDDEN', { message: 'This installation already has its admin. Please sign in.' });
  }
}

async function admitFirstOnly<User>(user: User) {
  await refuseUnlessFirstRun();
  // Should two visitors get this far together, the unique `isFirst` stops the second.
  return { data: { ...user, isAdmin: true, isFirst: true } };
}

/** This comes after the password is checked, so only the account's owner learns of it. */
async function refuseDeactivated({ userId }: { userId: string }) {
  if ((await services().db.user.findUnique({ where: { id: userId } }))?.deactivatedAt) {
    throw new APIError('FORBIDDEN', {
      message: 'This account has been deactivated. An admin can reactivate it.',
    });
  }
}

function createAuth({ db, log }: Services) {
  const throttle = passwordThrottle(db);
  const codes = codeGuard(db);
  return betterAuth({
    baseURL: publicUrl().origin,
    trustedOrigins: ownOrigins(),
    secret: readSecret(),
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: {
      enabled: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
      resetPasswordTokenExpiresIn: LINK_DAYS * 24 * 60 * 60,
      revokeSessionsOnPasswordReset: true,
      onPasswordReset: ({ user }) => endLinks(db, user.id).then(() => throttle.forget(user.email)),
      async sendResetPassword({ token }) {
        const asker = askedFor.getStore();
        if (asker) asker.token = token;
      },
    },
    plugins: [secondFactorPlugin()],
    // A challenge is of no use without its signed cookie, and must be told apart from a link.
    verification: { storeIdentifier: { default: 'hashed', overrides: { [CHALLENGE_PREFIX]: 'plain' } } },
    // Its own limits go by X-Forwarded-For alone, which a client may make up, and hold in one process.
    rateLimit: { enabled: false },
    hooks: {
      before: createAuthMiddleware(async (call) => {
        // Or a stranger could have passwords hashed, and learn which addresses have an account.
        if (call.path === '/sign-up/email') await refuseUnlessFirstRun();
        await throttle.before(call);
        return codes.before(call);
      }),
      after: createAuthMiddleware(async (call) => {
        await throttle.after(call);
        await codes.after(call);
      }),
    },
    // Faults and refusals go to the route. Its messages name addresses and URLs, so only its errors are logged.
    onAPIError: { throw: true },
    logger: {
      log(level, ...args) {
        const err = args.find((arg) => arg instanceof Error);
        if (err) log[level]({ err }, 'The sign-in library reported an error');
      },
    },
    telemetry: { enabled: false },
    // Cookies ignore the port, so two installations on one host would otherwise sign each other out.
    advanced: { cookiePrefix: `emend${publicUrl().port}` },
    user: {
      additionalFields: {
        isAdmin: { type: 'boolean', input: false, defaultValue: false },
        isFirst: { type: 'boolean', input: false, required: false, returned: false },
        deactivatedAt: { type: 'date', input: false, required: false },
      },
    },
    databaseHooks: {
      user: { create: { before: admitFirstOnly }, update: { after: codes.afterUserUpdate } },
      session: { create: { before: refuseDeactivated } },
    },
  });
}

const instances = new WeakMap<Services, ReturnType<typeof createAuth>>();

export function auth() {
  const instance = instances.get(services()) ?? createAuth(services());
  instances.set(services(), instance);
  return instance;
}

/** A token that sets this person's password, once. It checks no permission. */
export async function createPasswordToken(email: string): Promise<string> {
  refuseUnlessPasswords();
  const asker: { token?: string } = {};
  await askedFor.run(asker, () => auth().api.requestPasswordReset({ body: { email } }));
  if (!asker.token) throw new Error('better-auth made no token');
  return asker.token;
}

/** Whose password a token would set, if it still works. */
export async function holderOfToken(token: string) {
  if (!readSignOn().hasPasswords) return null;
  const { internalAdapter } = await auth().$context;
  const link = await internalAdapter.findVerificationValue(`reset-password:${token}`);
  if (!link || link.expiresAt < new Date()) return null;
  const user = await services().db.user.findUnique({
    where: { id: link.value },
    include: { accounts: true },
  });
  return user && { name: user.name, email: user.email, isNew: !waysIn(user).hasPassword };
}
