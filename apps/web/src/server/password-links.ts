import { type Context, useCases } from '@emend/core';
import { createPasswordToken } from '@/server/auth';
import { publicUrl } from '@/server/origins';

/** The use-case decides whether there may be a link, and better-auth makes it. */
const withLink =
  <Input>(useCase: (context: Context, input: Input) => Promise<{ userId: string; email: string }>) =>
  async (context: Context, input: Input) => {
    const { userId, email } = await useCase(context, input);
    return { userId, link: new URL(`/password/${await createPasswordToken(email)}`, publicUrl()).href };
  };

export const passwordLinks = {
  invitePerson: withLink(useCases.invitePerson),
  renewLink: withLink(useCases.renewLink),
};
