import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { releaseRows } from '../release-rows';
import { endLinks, findPerson, personField } from './person';

/**
 * Makes someone an admin of the installation or not, and deactivates or reactivates them. Their roles and all
 * that they did stay.
 */
export const setAccess = defineUseCase(
  z.object({ userId: personField.id, isAdmin: z.boolean().optional(), isActive: z.boolean().optional() }),
  async (context, { userId, isAdmin, isActive }) => {
    authoriseAdmin(context, 'change who has access');
    await changeAndReroute(context, {}, async (tx) => {
      // Or two admins could each remove the other.
      await tx.$executeRaw`SELECT FROM "User" WHERE "isAdmin" ORDER BY id FOR NO KEY UPDATE`;
      const person = await findPerson(tx, userId);
      const wasActive = person.deactivatedAt === null;
      await tx.user.update({ where: { id: userId }, data: { isAdmin } });
      if (isActive === !wasActive) {
        await tx.user.update({
          where: { id: userId },
          data: { deactivatedAt: isActive ? null : new Date() },
        });
        await tx.session.deleteMany({ where: { userId } });
        await tx.apiKey.deleteMany({ where: { userId } });
        await endLinks(tx, userId);
        await releaseRows(tx, userId);
      }
      // An admin who has yet to accept their invitation may never do so.
      const canSignIn = [{ id: context.actor.id }, { accounts: { some: {} } }];
      if ((await tx.user.count({ where: { isAdmin: true, deactivatedAt: null, OR: canSignIn } })) === 0) {
        throw new Refusal(
          'conflict',
          `${person.name} is the only admin who can sign in. Make someone else an admin first.`,
        );
      }
    });
  },
);
