import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { absenceOf, byName, CHALLENGE_PREFIX, waysIn } from './person';

/** Everyone in the installation, the deactivated last, and its groups. */
export const listPeople = defineUseCase(z.object({}), async (context) => {
  authoriseAdmin(context, 'see everyone’s details');
  const { db } = context;
  const [people, groups, links] = await Promise.all([
    db.user.findMany({ include: { accounts: true } }),
    db.group.findMany({ include: { members: true } }),
    db.verification.findMany({
      where: { expiresAt: { gt: new Date() }, NOT: { identifier: { startsWith: CHALLENGE_PREFIX } } },
      select: { value: true },
    }),
  ]);
  const linked = new Set(links.map(({ value }) => value));
  return {
    people: people
      .map((person) => ({
        id: person.id,
        name: person.name,
        email: person.email,
        isAdmin: person.isAdmin,
        isActive: person.deactivatedAt === null,
        ...waysIn(person),
        hasLink: linked.has(person.id),
        hourlyCost: person.hourlyCost,
        capacity: person.capacity,
        awayUntil: absenceOf(person),
      }))
      .sort((a, b) => Number(b.isActive) - Number(a.isActive) || byName(a, b)),
    groups: groups
      .map(({ id, name, providerGroup, members }) => ({
        id,
        name,
        providerGroup,
        memberIds: members.flatMap(({ userId, isFromProvider }) => (isFromProvider ? [] : userId)),
        providedIds: members.flatMap(({ userId, isFromProvider }) => (isFromProvider ? userId : [])),
      }))
      .sort(byName),
  };
});
