import type { Facts } from '../../platform/events/kinds';
import type { Services } from '../../platform/services/services';
import { post } from '../deliveries/post';

/** Mails a link that sets a password, and says whether there is a server to do so. It checks no permission. */
export async function mailLink(
  { db, mail, vault }: Services,
  ownerId: string,
  { link, ...facts }: { link: string } & Omit<Facts<'password.link'>, 'sealedLink'>,
): Promise<boolean> {
  if (!mail) return false;
  await post(db, { kind: 'password.link', ownerId, facts: { ...facts, sealedLink: vault.seal(link) } });
  return true;
}
