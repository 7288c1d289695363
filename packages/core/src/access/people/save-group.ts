import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { noSuchGroup, noSuchPerson, personField, refuseDuplicate } from './person';

/** Makes a group, or with its id gives it this name and these members. Those from the provider stay while its group does. */
export const saveGroup = defineUseCase(
  z.object({
    groupId: field.id.optional(),
    name: field.name,
    memberIds: z.array(personField.id).max(10_000),
    /** Empty for none. */
    providerGroup: z.string().trim().max(500, 'Write at most 500 characters.').optional(),
  }),
  async (context, { groupId, name, memberIds, providerGroup }) => {
    authoriseAdmin(context, 'change groups');
    return changeAndReroute(context, {}, async (tx) => {
      const members = await tx.user.findMany({ where: { id: { in: memberIds } } });
      if (members.length < new Set(memberIds).size) throw noSuchPerson();
      const [group] = await (groupId
        ? tx.group.updateManyAndReturn({ where: { id: groupId }, data: { name } })
        : tx.group.createManyAndReturn({ data: { name } })
      ).catch(refuseDuplicate(`There is already a group called “${name}”.`));
      if (!group) throw noSuchGroup();
      const isRemapped = providerGroup !== undefined && providerGroup !== (group.providerGroup ?? '');
      if (isRemapped)
        await tx.group.update({ where: { id: group.id }, data: { providerGroup: providerGroup || null } });
      const byHand = { OR: [{ isFromProvider: false }, { userId: { in: memberIds } }] };
      await tx.groupMember.deleteMany({ where: { groupId: group.id, ...(isRemapped ? {} : byHand) } });
      await tx.groupMember.createMany({ data: members.map(({ id }) => ({ groupId: group.id, userId: id })) });
      return { groupId: group.id };
    });
  },
);
