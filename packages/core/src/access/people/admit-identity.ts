import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { User } from '../../generated/client';
import { requestRouting } from '../../platform/runs/request-routing';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { endLinks, PROVIDER_ID, personField } from './person';

/** What the sign-on provider has vouched for. */
export interface Identity {
  /** Its issuer and its subject. */
  readonly accountId: string;
  readonly verifiedEmail?: string;
  readonly name?: string;
  readonly groups: string[];
}

export type Turndown = 'unverified' | 'uninvited' | 'taken' | 'deactivated';

const ADMISSION_LOCK = 72707370;

/** An address only ever makes the first tie, since a provider may later give it to somebody else. */
async function findOrTie(tx: Transaction, identity: Identity, isMapped: boolean): Promise<User | Turndown> {
  const { accountId, verifiedEmail } = identity;
  const known = await tx.user.findFirst({
    where: { accounts: { some: { providerId: PROVIDER_ID, accountId } } },
  });
  if (known) return known.deactivatedAt ? 'deactivated' : known;

  // Checked before it is put in lower case, which turns some other letters into those of ASCII.
  const email = z.email().pipe(personField.email).safeParse(verifiedEmail).data;
  if (!email) return 'unverified';
  const invited = await tx.user.findUnique({ where: { email }, include: { accounts: true } });
  if (!invited && !isMapped) return 'uninvited';
  if (invited?.deactivatedAt) return 'deactivated';
  if (invited?.accounts.some(({ providerId }) => providerId === PROVIDER_ID)) return 'taken';

  const name = personField.name.safeParse(identity.name).data ?? email;
  const person = invited ?? (await tx.user.create({ data: { id: randomUUID(), name, email } }));
  await tx.account.create({
    data: { id: randomUUID(), providerId: PROVIDER_ID, accountId, userId: person.id },
  });
  await endLinks(tx, person.id);
  return person;
}

/** Leaves alone the places that were given by hand. Says whether anything changed. */
async function followGroups(tx: Transaction, userId: string, groupIds: string[]): Promise<boolean> {
  const left = await tx.groupMember.deleteMany({
    where: { userId, isFromProvider: true, groupId: { notIn: groupIds } },
  });
  const joined = await tx.groupMember.createMany({
    data: groupIds.map((groupId) => ({ groupId, userId, isFromProvider: true })),
    skipDuplicates: true,
  });
  return left.count + joined.count > 0;
}

/** Decides whose account an identity opens, and brings their groups up to date. It never makes an admin. */
export async function admitIdentity({ db, queue }: Services, identity: Identity): Promise<User | Turndown> {
  const { outcome, runs } = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ADMISSION_LOCK}::int)`;
    // The lock keeps a mapping from being changed between this and the commit.
    const mapped = await tx.$queryRaw<{ id: string }[]>`
      SELECT id::text FROM "Group" WHERE "providerGroup" = ANY (${identity.groups}::text[]) FOR SHARE`;
    const groupIds = mapped.map(({ id }) => id);
    const outcome = await findOrTie(tx, identity, groupIds.length > 0);
    const hasChanged = typeof outcome !== 'string' && (await followGroups(tx, outcome.id, groupIds));
    return { outcome, runs: hasChanged ? await requestRouting(tx, {}) : [] };
  });
  for (const run of runs) queue.wake(run);
  return outcome;
}
