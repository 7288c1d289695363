import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';
import { type Gate, sha256 } from './keys';

/** A use is noted this often at most, or every read would be a write. */
const NOTED_EVERY_MS = 60_000;

/** A key acts as its person, with the roles that they hold at that moment. */
export const personGate: Gate<SignedInContext> = {
  scheme: 'personalKey',
  async admit(services, key) {
    const { db } = services;
    // Deactivation deletes keys, but could miss one that was made at that very moment.
    const found = await db.apiKey.findUnique({
      where: { keyHash: sha256(key), user: { deactivatedAt: null } },
      include: { user: true },
    });
    if (!found) {
      throw new Refusal('unauthenticated', 'This is not a known personal key. It may have been revoked.');
    }
    if (Date.now() - Number(found.usedAt) >= NOTED_EVERY_MS) {
      await db.apiKey.updateMany({ where: { id: found.id }, data: { usedAt: new Date() } });
    }
    const { id, name, isAdmin } = found.user;
    return { callerId: id, caller: { ...services, actor: { id, name, isAdmin } } };
  },
};
