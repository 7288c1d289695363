import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import { defineUseCase } from '../../platform/use-case';
import { post } from '../deliveries/post';
import { logPageFields, readLog } from '../deliveries/read-log';

export const getMailServer = defineUseCase(z.object(logPageFields), async (context, page) => {
  authoriseAdmin(context, 'see the mail server');
  const { db, mail } = context;
  return {
    server: mail ? { host: mail.server.host, port: mail.server.port, from: mail.from } : null,
    ...(await readLog(db, { webhookId: null }, page)),
  };
});

/** To the actor. A worker sends it, so that it tests what real mail goes through. */
export const testMailServer = defineUseCase(z.object({}), async (context) => {
  authoriseAdmin(context, 'test the mail server');
  await post(context.db, { kind: 'mail.tested', ownerId: context.actor.id, facts: {} });
});
