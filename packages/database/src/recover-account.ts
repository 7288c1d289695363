import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { inTransaction, withConnection } from './connect';
import { checkMigrated } from './migrate';

const LINK_MS = 60 * 60 * 1000;

/** The operator's way back in. Removes someone's second factor and sign-ins, and gives a token that sets their password. */
export async function recoverAccount(url: string, email: string): Promise<string> {
  await checkMigrated(url);
  const token = randomBytes(24).toString('base64url');
  // As better-auth stores the tokens that it makes itself.
  const identifier = createHash('sha256').update(`reset-password:${token}`).digest('base64url');
  await withConnection(url, (client) =>
    inTransaction(client, async () => {
      const { rows } = await client.query(
        'UPDATE "User" SET "twoFactorEnabled" = false WHERE email = $1 AND "deactivatedAt" IS NULL RETURNING id',
        [email.trim().toLowerCase()],
      );
      if (rows.length === 0) throw new Error(`No active account has the address ${email}.`);
      await client.query(
        `WITH factors AS (DELETE FROM "TwoFactor" WHERE "userId" = $1),
           sessions AS (DELETE FROM "Session" WHERE "userId" = $1),
           links AS (DELETE FROM "Verification" WHERE value = $1)
         INSERT INTO "Verification" (value, id, identifier, "expiresAt", "updatedAt") VALUES ($1, $2, $3, $4, now())`,
        [rows[0].id, randomUUID(), identifier, new Date(Date.now() + LINK_MS).toISOString()],
      );
    }),
  );
  return token;
}
