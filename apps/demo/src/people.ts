import { randomUUID } from 'node:crypto';
import { type Actor, type Services, useCases } from '@emend/core';
import { hashPassword } from 'better-auth/crypto';

/** One of the invented people, as use-cases take them. */
export type Person = Services & { readonly actor: Actor };

/** In the order of the sign-in page, after the admin. */
const INVITED = {
  dan: { name: 'Dan Reyes', hourlyCost: 30 },
  cleo: { name: 'Cleo Novak', hourlyCost: 36 },
  omar: { name: 'Omar Haddad', hourlyCost: 42 },
  pia: { name: 'Pia Lund', hourlyCost: 30, capacity: 40 },
  vera: { name: 'Vera Okafor', hourlyCost: 48 },
  tom: { name: 'Tom Ishida', hourlyCost: 48 },
  elif: { name: 'Elif Kaya', hourlyCost: 72 },
  max: { name: 'Max Brandt', hourlyCost: 66 },
};

export type People = Record<'ada' | keyof typeof INVITED, Person>;

/** The sign-in page offers the people with this domain. */
const emailOf = (key: string) => `${key}@demo.example`;

/** The first account and the passwords are stored as sign-up would store them, for no use-case makes those. */
export async function addPeople(services: Services, password: string): Promise<People> {
  const { db } = services;
  const admin = { id: randomUUID(), name: 'Ada Marsh', isAdmin: true };
  await db.user.create({ data: { ...admin, email: emailOf('ada'), isFirst: true } });
  const ada = { ...services, actor: admin };
  const people: Record<string, Person> = { ada };
  for (const [key, { name, ...terms }] of Object.entries(INVITED)) {
    const { userId } = await useCases.invitePerson(ada, { name, email: emailOf(key) });
    await useCases.updatePerson(ada, { userId, ...terms });
    people[key] = { ...services, actor: { id: userId, name, isAdmin: false } };
  }
  const credential = { providerId: 'credential', password: await hashPassword(password) };
  await db.account.createMany({
    data: Object.values(people).map(({ actor }) => ({
      id: randomUUID(),
      accountId: actor.id,
      userId: actor.id,
      ...credential,
    })),
  });
  return people as People;
}
