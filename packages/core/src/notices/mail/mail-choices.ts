import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { DIGESTS, TOPICS } from './topics';

const choicesSchema = z.object({
  digest: z.enum(DIGESTS),
  muted: z.array(z.enum(TOPICS)).max(TOPICS.length),
});

/** The actor's own. */
export const getMailChoices = defineUseCase(z.object({}), async ({ db, actor, mail }) => {
  const { email, mailbox } = await db.user.findUniqueOrThrow({
    where: { id: actor.id },
    include: { mailbox: true },
  });
  return { email, canMail: Boolean(mail), ...choicesSchema.parse(mailbox ?? { digest: 'daily', muted: [] }) };
});

export const setMailChoices = defineUseCase(choicesSchema, async ({ db, actor }, choices) => {
  const userId = actor.id;
  await db.mailbox.upsert({ where: { userId }, create: { userId, ...choices }, update: choices });
});
