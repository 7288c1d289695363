import { z } from 'zod';
import { type Account, Prisma, type User } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { field } from '../../platform/use-case';

export const personField = {
  id: z.string('Choose a person.').min(1, 'Choose a person.').max(100),
  name: field.name,
  // Sign-in looks an address up in lower case, and checks it by this same rule.
  email: z.string().trim().toLowerCase().max(254).pipe(z.email('That is not an email address.')),
};

export const noSuchPerson = () => new Refusal('notFound', 'There is no such person.');
export const noSuchGroup = () => new Refusal('notFound', 'There is no such group.');

export async function findPerson(db: Transaction, userId: string): Promise<User> {
  const person = await db.user.findUnique({ where: { id: userId } });
  if (!person) throw noSuchPerson();
  return person;
}

/** For `catch`: turns the breach of a unique index into a refusal. */
export const refuseDuplicate = (message: string) => (error: unknown) => {
  const isDuplicate = error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
  throw isDuplicate ? new Refusal('conflict', message) : error;
};

export const refuseTakenEmail = refuseDuplicate('Someone already has an account with that email address.');

/** What better-auth calls the sign-on provider, in an account's row and in the address that it sends people back to. */
export const PROVIDER_ID = 'oidc';

export const waysIn = ({ accounts, twoFactorEnabled }: User & { accounts: Account[] }) => ({
  hasPassword: accounts.some(({ providerId }) => providerId === 'credential'),
  hasIdentity: accounts.some(({ providerId }) => providerId === PROVIDER_ID),
  hasSecondFactor: twoFactorEnabled,
});

/** Begins the identifier of a verification that is no link, but a sign-in that awaits its code. */
export const CHALLENGE_PREFIX = '2fa-';

/** better-auth keeps each link that sets a password as a verification, whose value is the person's id. */
export async function endLinks(db: Transaction, userId: string): Promise<void> {
  await db.verification.deleteMany({ where: { value: userId } });
  await db.delivery.updateMany({
    where: { state: 'waiting', event: { kind: 'password.link', ownerId: userId } },
    data: { state: 'dropped', outcome: 'The link had been used or ended.' },
  });
}

/** When they are back, if they are away now. */
export const absenceOf = ({ awayUntil }: User): string | null =>
  awayUntil && awayUntil > new Date() ? awayUntil.toISOString() : null;

/** Not left to the database, whose order may put every capital first. */
export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name.localeCompare(b.name, 'en');
