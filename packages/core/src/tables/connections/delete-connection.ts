import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';

/** Tables keep their data and lose their source. The record of what was sent stays. */
export const deleteConnection = defineUseCase(
  z.object({ connectionId: field.id }),
  async (context, { connectionId }) => {
    authoriseAdmin(context, 'remove connections');
    await context.db.connection.deleteMany({ where: { id: connectionId } });
  },
);
