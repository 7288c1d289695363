import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { formSchema, sealSettings, settingsOfForm } from './settings';

/** Adds a connection, or changes one. It is not tried, as its server may be down just now. */
export const saveConnection = defineUseCase(
  z.intersection(z.object({ name: field.name }), formSchema),
  async (context, form) => {
    authoriseAdmin(context, 'change connections');
    const { connectionId, name } = form;
    const data = { name, ...sealSettings(context, await settingsOfForm(context, form)) };
    return context.db.$transaction(async (tx) => {
      await tx.$executeRaw`LOCK TABLE "Connection" IN SHARE ROW EXCLUSIVE MODE`;
      if (await tx.connection.count({ where: { name, id: { not: connectionId } } }))
        throw new Refusal('conflict', `There is already a connection called “${name}”.`, {}, 'name');
      const { id } = await (connectionId
        ? tx.connection.update({ where: { id: connectionId }, data })
        : tx.connection.create({ data }));
      return { connectionId: id };
    });
  },
);
