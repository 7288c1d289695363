import { z } from 'zod';
import { authoriseAdmin } from '../access/authorise';
import { changeAndReroute } from '../routing/request-routing';
import { defineUseCase, field } from '../use-case';

/** Its members lose the roles and the declared knowledge that they had through it. */
export const deleteGroup = defineUseCase(z.object({ groupId: field.id }), async (context, { groupId }) => {
  authoriseAdmin(context, 'change groups');
  await changeAndReroute(context, {}, (tx) => tx.group.deleteMany({ where: { id: groupId } }));
});
