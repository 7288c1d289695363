import { type Context, useCases } from '@emend/core';
import { mailLink } from '@emend/core/requests';
import { createPasswordToken } from '@/server/auth';
import { publicUrl } from '@/server/origins';
import { LINK_DAYS } from '@/server/password-rules';
import { readSignOn, refuseUnlessPasswords } from '@/server/sign-on/settings';

export const linkWith = (token: string) => new URL(`/password/${token}`, publicUrl()).href;

/** The use-case decides whether there may be a link, and better-auth makes it. It is mailed too, where Emend can. */
const withLink =
  <Input>(useCase: (context: Context, input: Input) => Promise<{ userId: string; email: string }>) =>
  async (context: Context, input: Input) => {
    refuseUnlessPasswords();
    const { userId, email } = await useCase(context, input);
    const link = linkWith(await createPasswordToken(email));
    const reason = (await context.db.account.count({ where: { userId } })) > 0 ? 'reset' : 'invited';
    const expiresAt = Date.now() + LINK_DAYS * 24 * 60 * 60 * 1000;
    const isMailed = await mailLink(context, userId, { link, reason, expiresAt });
    return { userId, link, mailedTo: isMailed ? email : null };
  };

/** With passwords off, their address at the provider lets them in, and the link is only the way here. */
async function invitePerson(...[context, input]: Parameters<typeof useCases.invitePerson>) {
  if (readSignOn().hasPasswords) return withLink(useCases.invitePerson)(context, input);
  const { userId } = await useCases.invitePerson(context, input);
  return { userId, link: new URL('/sign-in', publicUrl()).href, mailedTo: null };
}

export const passwordLinks = {
  invitePerson,
  renewLink: withLink(useCases.renewLink),
};
