import { AsyncLocalStorage } from 'node:async_hooks';
import { APIError, betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { z } from 'zod';
import { LINK_DAYS, MIN_PASSWORD_LENGTH } from '@/accounts/password';
import { ownOrigins, publicUrl } from './origins';
import { services } from './services';

export const isFirstRun = async () => (await services().db.user.count()) === 0;

/** better-auth hands a token to whatever sends email. Here that is the call which asked for it. */
const askedFor = new AsyncLocalStorage<{ token?: string }>();

/** A whole office may share one address, and better-auth would let only three of them in at a time. */
const TEAM_SIZED_LIMIT = { window: 10, max: 20 };

async function admitFirstOnly<User>(user: User) {
  if (!(await isFirstRun())) {
    throw new APIError('FORBIDDEN', { message: 'This installation already has its admin. Please sign in.' });
  }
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

const createAuth = () =>
  betterAuth({
    baseURL: publicUrl().origin,
    trustedOrigins: ownOrigins(),
    secret: z.string('EMEND_SECRET is not set').min(32).parse(process.env.EMEND_SECRET),
    database: prismaAdapter(services().db, { provider: 'postgresql' }),
    emailAndPassword: {
      enabled: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      resetPasswordTokenExpiresIn: LINK_DAYS * 24 * 60 * 60,
      revokeSessionsOnPasswordReset: true,
      async sendResetPassword({ token }) {
        const asker = askedFor.getStore();
        if (asker) asker.token = token;
      },
    },
    verification: { storeIdentifier: 'hashed' },
    // Closed to the network only. Links come from admins, and so do the names that the history shows.
    disabledPaths: ['/request-password-reset', '/update-user'],
    rateLimit: { customRules: { '/sign-in/email': TEAM_SIZED_LIMIT, '/change-password': TEAM_SIZED_LIMIT } },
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
      user: { create: { before: admitFirstOnly } },
      session: { create: { before: refuseDeactivated } },
    },
  });

let instance: ReturnType<typeof createAuth> | undefined;

export function auth() {
  instance ??= createAuth();
  return instance;
}

/** A token that sets this person's password, once. It checks no permission. */
export async function createPasswordToken(email: string): Promise<string> {
  const asker: { token?: string } = {};
  await askedFor.run(asker, () => auth().api.requestPasswordReset({ body: { email } }));
  if (!asker.token) throw new Error('better-auth made no token');
  return asker.token;
}

/** Whose password a token would set, if it still works. */
export async function holderOfToken(token: string) {
  const { internalAdapter } = await auth().$context;
  const link = await internalAdapter.findVerificationValue(`reset-password:${token}`);
  if (!link || link.expiresAt < new Date()) return null;
  const user = await services().db.user.findUnique({
    where: { id: link.value },
    include: { accounts: true },
  });
  return user && { name: user.name, email: user.email, isNew: user.accounts.length === 0 };
}
