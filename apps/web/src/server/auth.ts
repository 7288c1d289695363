import { APIError, betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { z } from 'zod';
import { MIN_PASSWORD_LENGTH } from '@/accounts/password';
import { ownOrigins, publicUrl } from './origins';
import { services } from './services';

export const isFirstRun = async () => (await services().db.user.count()) === 0;

const createAuth = () =>
  betterAuth({
    baseURL: publicUrl().origin,
    trustedOrigins: ownOrigins(),
    secret: z.string('EMEND_SECRET is not set').min(32).parse(process.env.EMEND_SECRET),
    database: prismaAdapter(services().db, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    telemetry: { enabled: false },
    // Cookies ignore the port, so two installations on one host would otherwise sign each other out.
    advanced: { cookiePrefix: `emend${publicUrl().port}` },
    user: {
      additionalFields: {
        isAdmin: { type: 'boolean', input: false, defaultValue: false },
        isFirst: { type: 'boolean', input: false, required: false, returned: false },
      },
    },
    databaseHooks: {
      user: {
        create: {
          async before(user) {
            if (!(await isFirstRun())) {
              throw new APIError('FORBIDDEN', {
                message: 'This installation already has its admin. Please sign in.',
              });
            }
            // Should two visitors get this far together, the unique `isFirst` stops the second.
            return { data: { ...user, isAdmin: true, isFirst: true } };
          },
        },
      },
    },
  });

let instance: ReturnType<typeof createAuth> | undefined;

export function auth() {
  instance ??= createAuth();
  return instance;
}
