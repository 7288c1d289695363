import type { Services } from '@emend/core';
import { sha256, spend } from '@emend/core/requests';
import { APIError, getSessionFromCtx, isAPIError } from 'better-auth/api';
import { symmetricDecrypt } from 'better-auth/crypto';
import { twoFactor } from 'better-auth/plugins/two-factor';
import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible';
import type { AuthCall } from '../password-throttle';

export const CODE_RATE = { points: 10, duration: 15 * 60 };
/** An app's code is good for three steps of 30 seconds. */
const ONCE = { points: 1, duration: 90 };

const [BY_APP, BY_BACKUP] = ['/two-factor/verify-totp', '/two-factor/verify-backup-code'];

const takesCode = (path: string) => path === BY_APP || path === BY_BACKUP;

const HASHED = 'sha256:';
const hashOf = (code: string) => HASHED + sha256(code.trim());

export function secondFactorPlugin() {
  const plugin = twoFactor({
    issuer: 'Emend',
    // No browser is ever spared the code, whatever it asks for.
    trustDeviceMaxAge: 0,
    // It counts a try only after checking it, so tries sent together would pass. `codeGuard` counts first.
    accountLockout: { enabled: false },
    backupCodeOptions: {
      // Hashed rather than sealed, so that they still work once EMEND_SECRET has changed.
      storeBackupCodes: {
        encrypt: async (json) =>
          JSON.stringify(
            JSON.parse(json).map((code: string) => (code.startsWith(HASHED) ? code : hashOf(code))),
          ),
        decrypt: async (json) => json,
      },
    },
  });
  // By itself it asks for a code only after a password.
  const after = plugin.hooks.after.map(({ matcher, handler }) => ({
    handler,
    matcher: (call: Parameters<typeof matcher>[0]) => matcher(call) || call.path === '/callback/:id',
  }));
  return { ...plugin, hooks: { after } };
}

/** Counts the tries of a person's codes, in Postgres, and takes each code once. */
export function codeGuard(db: Services['db']) {
  const store = { storeClient: db, tableName: 'passwordTries', clearExpiredByTimeout: false };
  const tries = new RateLimiterPrisma({ ...CODE_RATE, ...store, keyPrefix: 'codes' });
  const used = new RateLimiterPrisma({ ...ONCE, ...store, keyPrefix: 'used' });

  /** As the library decides it: a session comes before a sign-in that awaits its code. */
  async function factorOf(call: AuthCall) {
    const { createAuthCookie, internalAdapter, secret } = call.context;
    const challenge = await call.getSignedCookie(createAuthCookie('two_factor').name, secret);
    const userId =
      (await getSessionFromCtx(call))?.user.id ??
      (challenge && (await internalAdapter.findVerificationValue(challenge))?.value);
    return userId ? db.twoFactor.findUnique({ where: { userId } }) : null;
  }

  async function refuseUnusable(call: AuthCall, factor: { id: string; secret: string }, code: string) {
    await symmetricDecrypt({ key: call.context.secretConfig, data: factor.secret }).catch(() => {
      throw new APIError('CONFLICT', { code: 'SECRET_CHANGED', message: 'EMEND_SECRET has changed.' });
    });
    await used.consume(`${factor.id}:${sha256(code)}`).catch((reason) => {
      if (!(reason instanceof RateLimiterRes)) throw reason;
      throw new APIError('UNAUTHORIZED', { code: 'CODE_USED', message: 'That code has been tried.' });
    });
  }

  return {
    /** Gives the call's body as the library is to see it. */
    async before(call: AuthCall) {
      if (!takesCode(call.path) || typeof call.body?.code !== 'string') return undefined;
      const code = call.path === BY_APP ? call.body.code.replace(/\s/g, '') : hashOf(call.body.code);
      const factor = await factorOf(call);
      if (factor) {
        await spend(tries, factor.id, 'wrong codes for this account');
        if (call.path === BY_APP) await refuseUnusable(call, factor, code);
      }
      return { context: { body: { code } } };
    },

    async after({ path, context: { returned, newSession } }: AuthCall): Promise<void> {
      if (!takesCode(path) || isAPIError(returned) || !newSession) return;
      const factor = await db.twoFactor.findUnique({ where: { userId: newSession.user.id } });
      if (factor) await tries.delete(factor.id);
    },

    /** When a second factor is turned on, sign-ins that were made without it end. The library gives this browser a new one. */
    async afterUserUpdate({ id }: { id: string }, call: { path?: string } | null): Promise<void> {
      if (call?.path === BY_APP) await db.session.deleteMany({ where: { userId: id } });
    },
  };
}
