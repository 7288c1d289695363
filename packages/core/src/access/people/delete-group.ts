import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';

/** Its members lose the roles and the declared knowledge that they had through it. */
export const deleteGroup = defineUseCase(z.object({ groupId: field.id }), async (context, { groupId }) => {
  authoriseAdmin(context, 'change groups');
  await changeAndReroute(context, {}, (tx) => tx.group.deleteMany({ where: { id: groupId } }));
});
